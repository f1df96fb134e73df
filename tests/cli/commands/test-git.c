/* carom-cli diff as the diff driver of a real git, which stops at any status but 0. */
#include "../harness.h"

/* Runs a line in a new repository in which a.carom and z.carom are committed. */
static const char *in_repository(const char *line)
{
    return cli_shell(0,
                     "unset ${!GIT_@}; export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1;"
                     "cd $(mktemp -d -p .); git init -q -b trunk; echo '* diff=carom' >.git/info/attributes;"
                     "git config diff.carom.command 'carom-cli diff --git';"
                     "git config user.name Test; git config user.email test@example.org;"
                     "carom-cli convert ../throw.carom a.carom; cp a.carom z.carom;"
                     "git add .; git commit -qm first; %s",
                     line)
        ->out;
}

static void test_changes(void)
{
    g_assert_cmpstr(in_repository("carom-cli set a.carom ball.mass=2; chmod +x z.carom; git diff"), ==,
                    "diff --carom a.carom\n~ ball.mass: 1 -> 2\n"
                    "diff --carom z.carom\nold mode 100644\nnew mode 100755\n");
    assert_contains(in_repository("git show --ext-diff"), "+ floor (body)\n");
    assert_contains(in_repository("rm a.carom; git diff"), "- floor (body)\n");
}

static void test_rename_and_copy(void)
{
    g_assert_cmpstr(
        in_repository("git mv a.carom b.carom; carom-cli set b.carom ball.mass=2; git diff -M HEAD"), ==,
        "diff --carom a.carom b.carom\nrename from a.carom\nrename to b.carom\n~ ball.mass: 1 -> 2\n");
    assert_contains(in_repository("cp a.carom c.carom; git add .; git diff --cached -C -C"),
                    "copy to c.carom\n");
}

static void test_names_like_options(void)
{
    static const char *const names[] = {"-x.carom", "--json", "--help", "--git", "--", "-", "100644", "a b"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *line =
            g_strdup_printf("f='./%s'; git mv a.carom \"$f\"; git diff --cached; git commit -qm second;"
                            "carom-cli set \"$f\" ball.mass=2; git diff; git config diff.carom.command "
                            "'carom-cli diff --git --';"
                            "git diff",
                            names[i]);
        g_autofree char *expected =
            g_strdup_printf("diff --carom a.carom %1$s\nrename from a.carom\nrename to %1$s\n"
                            "diff --carom %1$s\n~ ball.mass: 1 -> 2\n"
                            "diff --carom %1$s\n~ ball.mass: 1 -> 2\n",
                            names[i]);
        g_assert_cmpstr(in_repository(line), ==, expected);
    }
}

static void test_options_after_git(void)
{
    assert_contains(in_repository("git config diff.carom.command 'carom-cli diff --git --json';"
                                  "carom-cli set a.carom ball.mass=2; git diff"),
                    "\"same\": false");
    assert_contains(cli_shell(0, "carom-cli diff --git --help")->out, "Usage:");
}

static void test_unreadable_side(void)
{
    const char *report =
        in_repository("echo '{' >a.carom; carom-cli set z.carom ball.mass=2; git diff; git diff -R");
    assert_contains(report, "diff --carom a.carom\n! b/a.carom:");
    assert_contains(report, "diff --carom a.carom\n! a/a.carom:");
    assert_contains(report,
                    "--no-ext-diff to compare their text.\ndiff --carom z.carom\n~ ball.mass: 1 -> 2\n");
}

static void test_conflict(void)
{
    const char *report = in_repository(
        "git mv -- a.carom -a.carom; git commit -qm dash;"
        "weigh() { carom-cli set ./-a.carom ball.mass=$1; git commit -qam $1; };"
        "git checkout -qb side; weigh 2; git checkout -q trunk; weigh 3; git merge side || true;"
        "git diff --cached; git diff HEAD; git diff --ours");
    assert_contains(report, "* Unmerged path -a.carom\n");
    assert_contains(report, "! b/-a.carom:");
}

int main(int argc, char **argv)
{
    cli_test_init(&argc, &argv);
    g_test_add_func("/git/changes", test_changes);
    g_test_add_func("/git/rename-and-copy", test_rename_and_copy);
    g_test_add_func("/git/names-like-options", test_names_like_options);
    g_test_add_func("/git/options-after-git", test_options_after_git);
    g_test_add_func("/git/unreadable-side", test_unreadable_side);
    g_test_add_func("/git/conflict", test_conflict);
    return g_test_run();
}
