/* The installed examples, in the order in which the welcome view shows them. */
#include "config.h"

#include "app/example-list.h"

#include <glib/gi18n-lib.h>

static const Example examples[] = {
    {"welcome.carom", N_("First Steps"), N_("Press Play, then grab something")},
    {NULL},
};

const Example *example_list(void)
{
    return examples;
}
