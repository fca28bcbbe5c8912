import { REFERENCE_PAGES, type ReferencePage } from "../../state/route.ts";
import "./reference.css";

export const ABOUT: Record<ReferencePage, { title: string; summary: string }> = {
  glossary: {
    title: "Glossary",
    summary: "The words of evals. Wherever one has a dotted line under it, point at it or focus it for its meaning.",
  },
  timeline: {
    title: "Timeline",
    summary: "From held-out data to agents that find the answer key. Each measure is tuned against until it breaks.",
  },
  pitfalls: {
    title: "Nine ways in which evals go wrong",
    summary: "Each with a real case, the lesson that teaches it, and the check that catches it, where one can.",
  },
};

export const ReferenceLinks = () => (
  <section className="stack tight" aria-label="Reference">
    <h2>Reference</h2>
    <div className="reference-links">
      {REFERENCE_PAGES.map((page) => (
        <a key={page} className="card padded stack tight" href={`#/learn/${page}`}>
          <strong>{ABOUT[page].title}</strong>
          <span className="muted">{ABOUT[page].summary}</span>
        </a>
      ))}
    </div>
  </section>
);
