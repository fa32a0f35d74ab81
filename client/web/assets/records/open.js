// The way to one's records, which a first game does not need.

import { openLater } from "../ui/later.js";

export const showRecords = () => openLater(import("./records.js"), (it) => it.openRecords());
