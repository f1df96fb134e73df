/* Watched values as CSV. */
#include "cli/watch.h"
#include "cli/options.h"
#include "cli/output.h"
#include "scene/number.h"

#include <stdio.h>

Watch *watch_new(const Simulation *simulation, char **names, GError **error)
{
    g_autoptr(Watch) watch = g_new(Watch, 1);
    watch->names = option_split_commas(names);
    watch->values = g_ptr_array_new_with_free_func((GDestroyNotify)value_free);
    for (char **name = watch->names; *name; name++) {
        Value *value = value_new(simulation_scene(simulation), *name, error);
        if (!value)
            return NULL;
        g_ptr_array_add(watch->values, value);
    }
    return g_steal_pointer(&watch);
}

void watch_free(Watch *watch)
{
    g_strfreev(watch->names);
    g_ptr_array_unref(watch->values);
    g_free(watch);
}

void watch_print_header(const Watch *watch)
{
    fputs("step,time", stdout);
    for (char **name = watch->names; *name; name++) {
        putchar(',');
        output_csv_text(*name);
    }
    output_end_line();
}

void watch_print_row(const Watch *watch, const Simulation *simulation)
{
    output_clear_progress();
    printf("%d,%s", simulation_step_number(simulation), number_text(simulation_time(simulation)).text);
    for (guint i = 0; i < watch->values->len; i++)
        printf(",%s", number_text(value_read(watch->values->pdata[i], simulation)).text);
    output_end_line();
}

bool advance_to_step(Simulation *simulation, int step, GError **error)
{
    while (simulation_step_number(simulation) < step) {
        simulation_step(simulation);
        if (!simulation_check_finite(simulation, error))
            return false;
        output_progress(simulation_step_number(simulation), step);
    }
    return true;
}
