// Classes to mark, as `{ path: contents }`, and the screen that marks them.
import { zipSync } from "fflate";
import { BUGGY, SOLUTION, STARTER } from "./code-screen.js";

export const ENDLESS = SOLUTION.replace(/^APPLY_MOVE\n/m, "APPLY_MOVE\n BRnzp APPLY_MOVE\n");

export const zip = (files) => zipSync(Object.fromEntries(Object.entries(files).map(([path, contents]) => [path, Buffer.from(contents)])));

/** Of each ten, six are right, two have a bug, one is not begun and one never ends. */
export function classOf(size) {
  const kinds = [...Array(6).fill(SOLUTION), BUGGY, BUGGY, STARTER, ENDLESS];
  const student = (_, index) => [`class/student-${String(index + 1).padStart(4, "0")}/Program4.asm`, kinds[index % kinds.length]];
  return Object.fromEntries(Array.from({ length: size }, student));
}

export class MarkScreen {
  constructor({ page }) {
    this.table = page.getByRole("table", { name: "Marks" });
    this.status = page.locator(".mark-screen > [role=status]");
    this.names = this.table.locator("tbody").getByRole("rowheader");
    this.totals = this.table.locator("tbody td:last-child");
    this.student = page.getByRole("region", { name: "Student" });
  }

  row(name) {
    return this.table.getByRole("row", { name });
  }
}
