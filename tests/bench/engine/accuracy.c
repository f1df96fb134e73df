/* The table of errors in help/reference/measurements.md: textbook experiments at both qualities. */
#include "lab.h"

#include <stdio.h>

#define ELASTIC "'restitution': 1, " SLICK

static double percent(double got, double wanted)
{
    return 100 * fabs(got / wanted - 1);
}

static double worst_energy_drift(Lab *lab, double seconds, double scale)
{
    double start = lab_read(lab, "world.energy");
    double worst = 0;
    while (lab_step(lab, seconds))
        worst = fmax(worst, fabs(lab_read(lab, "world.energy") - start));
    return 100 * worst / scale;
}

static double elastic_ball(Lab *lab)
{
    lab_add_floor(lab, "");
    lab_add_body(lab, "b", vec2(0, 1.1), lab_circle(lab, 0.1, ELASTIC), "'mass': 1");
    return worst_energy_drift(lab, 90, G);
}

static double cradle(Lab *lab)
{
    for (int i = 0; i < 5; i++)
        lab_add_body(lab, lab_text(lab, "b%d", i), vec2(i * 0.5 - (i == 0), 0),
                     lab_circle(lab, 0.25, ELASTIC), "'velocity': [%d, 0]", i == 0 ? 2 : 0);
    lab_run(lab, 1);
    return percent(lab_read(lab, "b4.vx"), 2);
}

static double sliding_block(Lab *lab)
{
    lab_add_floor(lab, "");
    lab_add_body(lab, "b", vec2(0, 0.2), lab_box(lab, 1, 0.4, ""), "'velocity': [5, 0]");
    lab_run(lab, 2);
    return percent(lab_read(lab, "b.x"), 25 / (2 * 0.4 * G));
}

static double skidding_disc(Lab *lab)
{
    lab_add_floor(lab, "");
    lab_add_body(lab, "b", vec2(0, 0.3), lab_circle(lab, 0.3, ""), "'velocity': [6, 0]");
    lab_run(lab, 2);
    return percent(lab_read(lab, "b.vx"), 4);
}

static double stack(Lab *lab, int count, double top_mass, double seconds)
{
    lab_add_floor(lab, "");
    for (int i = 0; i < count; i++)
        lab_add_body(lab, lab_text(lab, "b%d", i), vec2(i % 3 * 0.005, count - i - 0.5),
                     lab_box(lab, 1, 1, ""), "'mass': %g", i == 0 ? top_mass : 1);
    lab_run(lab, seconds);
    return 1000 * vec2_distance(lab_position(lab, "b0"), vec2(0, count - 0.5));
}

static double tower(Lab *lab)
{
    return stack(lab, 20, 1, 60);
}

static double heavy_on_light(Lab *lab)
{
    return stack(lab, 2, 1000, 10);
}

static double pendulum(Lab *lab)
{
    lab_add_body(lab, "b", vec2(1, 0), lab_circle(lab, 0.05, ""), "'mass': 1");
    lab_add(lab, "hinge", "j", "'b': 'b', 'anchor_b': [-1, 0]");
    return worst_energy_drift(lab, 60, G);
}

static double double_pendulum(Lab *lab)
{
    lab_add(lab, "particle", "p", "'position': [1, 0]");
    lab_add(lab, "particle", "q", "'position': [2, 0]");
    lab_add(lab, "rod", "j", "'b': 'p'");
    lab_add(lab, "rod", "k", "'a': 'p', 'b': 'q'");
    return worst_energy_drift(lab, 20, 3 * G);
}

static double spring(Lab *lab)
{
    lab_add(lab, "particle", "p", "'position': [2.4, 0]");
    lab_add(lab, "spring", "s", "'b': 'p', 'length': 2, 'constant': 50");
    return worst_energy_drift(lab, 18, 4);
}

static double loaded_rope(Lab *lab)
{
    for (int i = 1; i <= 20; i++) {
        lab_add(lab, "particle", lab_text(lab, "p%d", i), "'position': [0, %g], 'mass': %g", -0.25 * i,
                i < 20 ? 0.05 : 50);
        lab_add(lab, "link", lab_text(lab, "l%d", i), "'b': 'p%d'%s", i,
                i > 1 ? lab_text(lab, ", 'a': 'p%d'", i - 1) : "");
    }
    lab_run(lab, 10);
    return percent(lab_read(lab, "p20.y"), -5);
}

static double link_sag(Lab *lab)
{
    lab_add(lab, "particle", "p", "'position': [0, -1]");
    lab_add(lab, "link", "l", "'b': 'p', 'stiffness': 0.2");
    lab_run(lab, 5);
    return percent(-1 - lab_read(lab, "p.y"), G * 0.015 * 0.015 * 4);
}

static double circling(Lab *lab, const char *area)
{
    lab_add(lab, "area", "a", "%s, 'shape': {'type': 'circle', 'radius': 50}", area);
    lab_add(lab, "particle", "p", "'position': [0, 3], 'velocity': [9, 0], 'charge': 1");
    double worst = 0;
    while (lab_step(lab, 200 * G_PI / 3))
        worst = fmax(worst, percent(vec2_length(lab_position(lab, "p")), 3));
    return worst;
}

static double orbit(Lab *lab)
{
    return circling(lab, "'kind': 'attractor', 'strength': 243, 'falloff': 'inverse_square'");
}

static double cyclotron(Lab *lab)
{
    return circling(lab, "'kind': 'magnetic', 'field': 3");
}

static const struct {
    const char *name, *unit;
    double (*run)(Lab *lab);
    bool weightless;
} EXPERIMENTS[] = {
    {"elastic ball: energy over 100 bounces", "%", elastic_ball},
    {"Newton's cradle: speed of the last ball", "%", cradle, true},
    {"sliding block: distance to rest", "%", sliding_block},
    {"skidding disc: final speed", "%", skidding_disc},
    {"tower of 20 boxes: the top's move in 60 s", "mm", tower},
    {"1000 kg on 1 kg: move in 10 s", "mm", heavy_on_light},
    {"pendulum from level: energy over 60 s", "%", pendulum},
    {"double pendulum: energy over 20 s", "%", double_pendulum},
    {"spring: energy over 20 cycles", "%", spring, true},
    {"50 kg on a rope of 50 g particles: length", "%", loaded_rope},
    {"link of stiffness 0.2: sag", "%", link_sag},
    {"orbit: radius over 100 turns", "%", orbit, true},
    {"cyclotron: radius over 100 turns", "%", cyclotron, true},
};

int main(void)
{
    static const char *const qualities[] = {"precise", "fast"};
    printf("| experiment | `precise` | `fast` |\n|---|---|---|\n");
    for (size_t i = 0; i < G_N_ELEMENTS(EXPERIMENTS); i++) {
        printf("| %s |", EXPERIMENTS[i].name);
        for (size_t quality = 0; quality < G_N_ELEMENTS(qualities); quality++) {
            g_autoptr(Lab) lab = lab_new("'quality': '%s', 'sleep': false, 'gravity': [0, %g]",
                                         qualities[quality], EXPERIMENTS[i].weightless ? 0 : -G);
            double error = EXPERIMENTS[i].run(lab);
            printf(error < 100 ? " %.2g %s |" : " %.0f %s |", error, EXPERIMENTS[i].unit);
        }
        printf("\n");
    }
    return 0;
}
