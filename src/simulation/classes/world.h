/* The one total of the world that is needed at every step. */
#pragma once

#include "simulation/run/simulation.h"

/* Of all dynamic bodies. */
double simulation_kinetic_energy(const Simulation *simulation);
