/* What every write of a user's file keeps and refuses. Each test runs in a folder of its own. */
#include "tests/unit/unit.h"

#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file_write.h"
#include "base/fs.h"

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void *folder)
{
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void enter_new_folder(Arena *arena)
{
    const char *top = getenv("TMPDIR");
    char *folder = text_copy(arena, text_format(arena, "%s/gkeform-XXXXXX", top ? top : "/tmp"));
    assert_non_null(mkdtemp(folder));
    arena_defer(arena, remove_folder, folder);
    assert_int_equal(chdir(folder), 0);
}

static void put(const char *path, const char *text)
{
    assert_int_equal(file_replace(path, bytes_of(text), 0644), 0);
}

static const char *text_of(Arena *arena, const char *path)
{
    Bytes content = {0};
    return file_read_regular(arena, path, 1 << 20, &content) ? "(none)" : content.data;
}

static const char *listing(Arena *arena)
{
    FileEntries entries = {0};
    Buf names = {.arena = arena};
    fs_list(NULL, arena, ".", &entries);
    VEC_EACH(entry, &entries)
        buf_printf(&names, "%s%s ", entry->name, entry->is_link ? "@" : "");
    return buf_text(&names);
}

static FileChange change_of(const char *path, const char *before, const char *after)
{
    return (FileChange){path, before ? bytes_of(before) : (Bytes){0},
                        after ? bytes_of(after) : (Bytes){0}};
}

/* Returns the error's text, or "". */
static const char *write_all(Arena *arena, FileChange *changes, size_t count)
{
    Diags diags = {.arena = arena};
    bool written = file_changes_write(&diags, &(FileChanges){changes, count, count});
    assert_int_equal(diags.list.count, !written);
    return written ? "" : diags.list.items[0]->detail;
}

static void keeps_links_and_mode(void **state)
{
    enter_new_folder(*state);
    assert_int_equal(
        mkdir("in", 0700) || symlink("../file", "in/step") || symlink("in/step", "soft"), 0);
    put("soft", "through links that led nowhere");
    assert_int_equal(chmod("file", 0751), 0);
    put("soft", "second");
    assert_int_equal(link("file", "hard"), 0);
    for (const char *const *text = WORDS("a longer text than before", "short", ""); *text; text++) {
        put("hard", *text);
        assert_string_equal(text_of(*state, "soft"), *text);
    }
    struct stat status;
    assert_int_equal(stat("file", &status), 0);
    assert_int_equal(status.st_mode & 07777, 0751);
    assert_string_equal(listing(*state), "file hard in soft@ ");
}

static void refuses_what_is_no_writable_file(void **state)
{
    enter_new_folder(*state);
    static const struct {
        const char *path;
        int error;
    } rows[] = {{"locked", FILE_READ_ONLY}, {"to-locked", FILE_READ_ONLY}, {"folder", EISDIR},
                {"pipe", FILE_NOT_REGULAR}, {"to-pipe", FILE_NOT_REGULAR}, {"loop", ELOOP}};
    put("locked", "old");
    assert_int_equal(chmod("locked", 0444) || mkfifo("pipe", 0600) || mkdir("folder", 0700) ||
                         symlink("locked", "to-locked") || symlink("pipe", "to-pipe") ||
                         symlink("loop", "loop"),
                     0);
    const char *before = listing(*state);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_int_equal(file_replace(rows[i].path, bytes_of("new"), 0644), rows[i].error);
        FileChange changes[] = {change_of("new/file", NULL, "new"),
                                change_of(rows[i].path, "old", "new")};
        assert_contains(write_all(*state, changes, 2), file_error_text(rows[i].error));
    }
    assert_int_equal(file_create("locked", bytes_of("new"), 0644), EEXIST);
    assert_string_equal(listing(*state), before);
    assert_string_equal(text_of(*state, "locked"), "old");
}

static void output_keeps_clear_of_configuration(void **state)
{
    enter_new_folder(*state);
    int log = -1;
    assert_int_equal(symlink("prod.tfvars", "out"), 0);
    for (const char *const *path =
             WORDS("main.tf", "a.tf.json", "b.gkeform", "out", "terragrunt.hcl",
                   "terraform.tfstate", "gkeform.prod.record.json");
         *path; path++)
        assert_int_equal(file_open_log(*path, "one", &log), FILE_RESERVED_NAME);
    put("log", "one ");
    assert_int_equal(file_open_log("log", "two", &log), EEXIST);
    assert_int_equal(file_open_log("log", "one", &log), 0);
    assert_int_equal(file_write_open(log, bytes_of("two")) || close(log), 0);
    assert_string_equal(text_of(*state, "log"), "one two");
}

/* A process that is killed has made some of the changes: any of them, for all that it matters. */
static void finishes_changes_that_are_half_made(void **state)
{
    enter_new_folder(*state);
    FileChange changes[] = {change_of("gone", "old", NULL), change_of("edited", "old", "new"),
                            change_of("made", NULL, "new")};
    for (unsigned made = 0; made < 1U << COUNT_OF(changes); made++) {
        for (size_t i = 0; i < COUNT_OF(changes); i++) {
            const char *text = made >> i & 1 ? changes[i].after.data : changes[i].before.data;
            unlink(changes[i].path);
            if (text)
                put(changes[i].path, text);
        }
        assert_string_equal(write_all(*state, changes, COUNT_OF(changes)), "");
        assert_string_equal(listing(*state), "edited made ");
        assert_string_equal(text_of(*state, "edited"), "new");
    }
    put("edited", "by hand");
    assert_contains(write_all(*state, changes, COUNT_OF(changes)), "changed after gkeform read it");
}

/* A file with two names is overwritten, so the limit is met after another has been replaced. */
static void undoes_all_when_one_fails(void **state)
{
    enter_new_folder(*state);
    put("first", "old");
    put("second", "old");
    put("gone", "old");
    assert_int_equal(link("second", "twin"), 0);
    FileChange changes[] = {change_of("a/b/new", NULL, "new"), change_of("gone", "old", NULL),
                            change_of("first", "old", "new"),
                            change_of("second", "old", "more than the limit")};
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, usual.rlim_max});
    const char *error = write_all(*state, changes, COUNT_OF(changes));
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_contains(error, "No file was changed");
    assert_string_equal(listing(*state), "first gone second twin ");
    assert_string_equal(text_of(*state, "first"), "old");
    assert_string_equal(text_of(*state, "second"), "old");

    FileChange twins[] = {change_of("second", "old", "one"), change_of("twin", "old", "other")};
    assert_contains(write_all(*state, twins, 2), "the same file as second");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(keeps_links_and_mode),
        UNIT(refuses_what_is_no_writable_file),
        UNIT(output_keeps_clear_of_configuration),
        UNIT(finishes_changes_that_are_half_made),
        UNIT(undoes_all_when_one_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
