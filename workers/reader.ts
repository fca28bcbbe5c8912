import { expose } from "comlink";
import { POOL_SIZE } from "../src/sandbox/pool-size.ts";
import { createReaderApi } from "../src/sandbox/reader-api.ts";
import { showLife } from "../src/sandbox/worker-life.ts";
import { spillPast } from "../src/storage/spill.ts";

/** Shared among the workers. */
const BLOB_BYTES_IN_MEMORY = 200_000_000;

showLife((message) => postMessage(message));
expose(createReaderApi(spillPast(BLOB_BYTES_IN_MEMORY / POOL_SIZE)));
