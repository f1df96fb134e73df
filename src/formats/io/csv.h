/* Text in CSV tables. */
#pragma once

/* The cell that holds `text`, quoted if it needs to be. A spreadsheet runs a cell that starts like a formula,
 * so one that is no number gets an apostrophe first. */
char *csv_cell(const char *text);
