/* Powers and logarithms from the four basic operations. The C library's may round differently from one
 * processor to the next, and a run must not. */
#pragma once

double elementary_exp(double x);
double elementary_log(double x);
double elementary_pow(double base, double exponent);
