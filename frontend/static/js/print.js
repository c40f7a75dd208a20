/** The print button of a report. */
import { on } from "./dom.js";

on("click", "[data-prints]", () => window.print());
