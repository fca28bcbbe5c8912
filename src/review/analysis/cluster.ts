// Spherical k-means (Dhillon and Modha, 2001), seeded as in k-means++. Groups that end up alike are then joined.
import { seededRandom } from "../../agents/random.ts";
import { sum } from "../../model/sum.ts";
import type { Vector } from "./terms.ts";

const MOST_GROUPS = 20;
const ROUNDS = 8;
const STARTS = 3;
/** The centres are fitted to about this many texts. More would add time, and hardly move them. */
const FITTED = 1500;
/** Centres with a cosine above this stand for one kind of text. */
const ALIKE = 0.55;

type Centre = Float64Array;

function nearness({ terms, weights }: Vector, centre: Centre): number {
  let sum = 0;
  for (let at = 0; at < terms.length; at++) sum += (weights[at] as number) * (centre[terms[at] as number] as number);
  return sum;
}

/** The position is -1 where the vector shares no word with any centre. */
export function nearest(vector: Vector, centres: Centre[]) {
  const best = { position: -1, near: 0 };
  centres.forEach((centre, position) => {
    const near = nearness(vector, centre);
    if (near > best.near) Object.assign(best, { position, near });
  });
  return best;
}

function dot(a: Centre, b: Centre): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

function centreOf(members: Vector[], size: number): Centre {
  const sum = new Float64Array(size);
  for (const { terms, weights } of members)
    terms.forEach((term, at) => ((sum[term] as number) += weights[at] as number));
  const length = Math.sqrt(dot(sum, sum));
  for (let at = 0; at < size; at++) (sum[at] as number) /= length;
  return sum;
}

function firstCentres(vectors: Vector[], size: number, random: () => number): Centre[] {
  const centres: Centre[] = [];
  let gaps = vectors.map(() => 1);
  while (centres.length < Math.min(MOST_GROUPS, 2 + Math.sqrt(vectors.length))) {
    let left = random() * sum(gaps);
    const chosen = vectors[gaps.findIndex((gap) => (left -= gap) < 0)];
    if (!chosen) break;
    const centre = centreOf([chosen], size);
    centres.push(centre);
    gaps = vectors.map((vector, at) => Math.min(gaps[at] as number, (1 - nearness(vector, centre)) ** 2));
  }
  return centres;
}

function settle(vectors: Vector[], centres: Centre[], size: number) {
  let groups: Vector[][] = [];
  let fit = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const before = fit;
    groups = centres.map(() => []);
    fit = 0;
    for (const vector of vectors) {
      const { position, near } = nearest(vector, centres);
      groups[position]?.push(vector);
      fit += near;
    }
    groups = groups.filter((members) => members.length > 0);
    centres = groups.map((members) => centreOf(members, size));
    if (fit < before * 1.001) break;
  }
  return { groups, fit };
}

function joinAlike(groups: Vector[][], size: number): Centre[] {
  const kept: { members: Vector[]; centre: Centre }[] = [];
  for (let members = groups.pop(); members; members = groups.pop()) {
    const centre = centreOf(members, size);
    const cosines = kept.map((other) => dot(centre, other.centre));
    const most = Math.max(...cosines);
    const [twin] = most > ALIKE ? kept.splice(cosines.indexOf(most), 1) : [];
    if (twin) groups.push(twin.members.concat(members));
    else kept.push({ members, centre });
  }
  return kept.map(({ centre }) => centre);
}

/** `size` is the vocabulary's. The same vectors always give the same centres. */
export function findCentres(all: Vector[], size: number): Centre[] {
  const random = seededRandom("groups");
  const vectors = all.filter(({ terms }) => terms.length > 0).filter((_, __, { length }) => random() * length < FITTED);
  const tries = Array.from({ length: STARTS }, () => settle(vectors, firstCentres(vectors, size, random), size));
  return joinAlike(tries.reduce((best, next) => (next.fit > best.fit ? next : best)).groups, size);
}
