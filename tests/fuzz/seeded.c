/* Runs a fuzz target on its seeds and on seeded mutations of them. FUZZ_SEEDS lists the seeds' files, with
 * colons between, and FUZZ_ROUNDS says how many mutations to make of each. */
#include "target.h"

#include <stdbool.h>
#include <string.h>

enum {
    SEED = 20,
    LONGEST_SPLICE = 40,
};

static int pick(GRand *random, size_t count)
{
    return g_rand_int_range(random, 0, (int)count);
}

/* Files with another value in one place get much deeper than files with a broken bracket. */
static void replace_number(GRand *random, GString *input, size_t place)
{
    static const char *const values[] = {"0",     "-1",    "1",           "2",    "3",    "1e-300",
                                         "1e300", "-1e15", "99999999999", "0,5",  "nan",  "null",
                                         "[]",    "{}",    "\"\"",        "true", "-0.0", "\"7FC00000\""};
    place += strcspn(input->str + place, G_CSET_DIGITS);
    g_string_erase(input, place, strspn(input->str + place, G_CSET_DIGITS "."));
    g_string_insert(input, place, values[pick(random, G_N_ELEMENTS(values))]);
}

static void mutate(GRand *random, GString *input)
{
    if (input->len == 0)
        return;
    size_t place = pick(random, input->len);
    size_t length = 1 + pick(random, MIN(input->len - place, LONGEST_SPLICE));
    switch (pick(random, 10)) {
    case 0:
        input->str[place] = (char)pick(random, 256);
        break;
    case 1:
        g_string_erase(input, place, length);
        break;
    case 2:
        g_string_insert_len(input, pick(random, input->len), input->str + place, length);
        break;
    case 3:
        g_string_truncate(input, place);
        break;
    default:
        replace_number(random, input, place);
    }
}

static void test_seed(gconstpointer path)
{
    g_autofree char *seed = NULL;
    size_t size;
    g_assert_true(g_file_get_contents(path, &seed, &size, NULL));
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    int rounds = g_ascii_strtoll(g_getenv("FUZZ_ROUNDS"), NULL, 10);
    for (int round = 0; round <= rounds; round++) {
        g_autoptr(GString) input = g_string_new_len(seed, size);
        for (int count = round == 0 ? 0 : 1 + pick(random, 3); count > 0; count--)
            mutate(random, input);
        /* An exact copy lets the address sanitizer see a read past the end. */
        g_autofree uint8_t *exact = g_memdup2(input->str, input->len);
        LLVMFuzzerTestOneInput(exact, input->len);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_auto(GStrv) seeds = g_strsplit(g_getenv("FUZZ_SEEDS"), ":", -1);
    for (GStrv path = seeds; *path; path++) {
        g_autofree char *file = g_path_get_basename(*path), *name = g_strconcat("/fuzz/", file, NULL);
        g_test_add_data_func(name, *path, test_seed);
    }
    return g_test_run();
}
