/* Numbers and their units as people read them. */
#pragma once

/* A number for people, to so many significant digits, with its unit (which may be NULL): "2.5 m/s",
 * "1.5×10¹¹ m". */
char *format_quantity(double value, int digits, const char *unit);

/* The same in the handiest unit: "25 cm", "1.2 km". */
char *format_length(double metres);
