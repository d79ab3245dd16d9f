/*
 * file_write.h: the one way to write a user's file.
 *
 * A write follows symbolic links and leaves them links, and keeps the file's other names, mode,
 * group and access list. It refuses a file that is read-only, a pipe or a device. Signals wait
 * until it is done. Each function that returns an int gives 0 or a value for `file_error_text`.
 */
#pragma once

#include "base/diag.h"
#include "base/file.h"

/*
 * Replaces a file so that a reader, or a crash, sees all of the old content or all of the new. A
 * new file gets `mode`. Where a new file could not have the old one's hard links or group, or the
 * file is a mount point, it is overwritten instead.
 */
int file_replace(const char *path, Bytes content, mode_t mode);

/* Makes a file, whole. EEXIST if there is one, even if another process made it meanwhile. */
int file_create(const char *path, Bytes content, mode_t mode);

/*
 * Replaces a file that another user's run left, and that only they may write, with a copy that is
 * ours. For gkeform's own files, which belong to whoever may write to their folder.
 */
int file_take_over(const char *path, size_t limit);

/* Why `file_replace` would refuse. */
int file_check_writable(const char *path);

/*
 * For a path that the user gave for some output: the same, and FILE_RESERVED_NAME if it is, or
 * leads to, a name that Terraform or gkeform reads as configuration, variables, state or a record.
 */
int file_check_output(const char *path);

/*
 * Opens such a path to add to its end. It may be a pipe, a device, or wherever the standard streams
 * go. Any other file must be empty or begin with `start`; else EEXIST.
 */
int file_open_log(const char *path, const char *start, int *descriptor);

/* Where a write to `path` lands: the end of its symbolic links, whether or not a file is there. */
const char *file_link_target(Arena *arena, const char *path);

/* Whether the file has a second name that is no symbolic link. */
bool file_has_hard_links(const char *path);

/* Makes a folder and any that lead to it. */
int file_make_folders(const char *path, mode_t mode);

/*
 * Makes all the changes or none, and the folders of new files. Refuses a file that holds neither
 * its `before` nor its `after`. New files come first and removals last, so that the files are
 * usable if the process is killed, and the same changes can then be made again.
 */
bool file_changes_write(Diags *diags, const FileChanges *changes);

/* Reports what `file_changes_write` would refuse, and writes nothing. */
bool file_changes_check(Diags *diags, const FileChanges *changes);
