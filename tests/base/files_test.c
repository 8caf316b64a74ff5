#include <sys/stat.h>

#include "../lib/test.h"
#include "base/files.h"

TEST(refuses_what_is_not_a_small_regular_file) {
    Contents contents;
    EXPECT(mkfifo("pipe", 0600) == 0);
    EXPECT_CONTAINS(file_read("pipe", KIB, &contents), "not a regular file");
    EXPECT_CONTAINS(file_read(".", KIB, &contents), "it is a folder");
    EXPECT_CONTAINS(file_read("absent", KIB, &contents), "No such file");
    EXPECT_CONTAINS(file_read(test_file("four", "1234"), 3, &contents), "the limit is 3");
}

TEST(keeping_never_replaces_an_earlier_copy) {
    const char *first, *second;
    Contents contents;
    EXPECT_FINE(file_keep(test_file("mine", "one"), &first));
    EXPECT_FINE(file_keep(test_file("mine", "two"), &second));
    EXPECT_TEXT(second, "mine.kept-2");
    EXPECT_FINE(file_read(first, KIB, &contents));
    EXPECT_TEXT(contents.text, "one");
}

TEST(a_failed_write_leaves_nothing_behind) {
    EXPECT_FINE(folder_make("a/b"));
    EXPECT_CONTAINS(file_write("a", "x", 1, 0666), "cannot write a");
    EXPECT(folder_glob(".", ".writing*").count == 0);
}

TEST(wildcards_in_a_folder_name_are_plain_text) {
    EXPECT_FINE(folder_make("day [1]*"));
    test_file("day [1]*/job.out", "");
    EXPECT_TEXT(text_join(folder_glob("day [1]*", "*.out"), "|"), "day [1]*/job.out");
}

TEST(finds_the_nearest_folder_above_that_holds_a_name) {
    EXPECT_FINE(folder_make("a/b/c"));
    test_file("sign", "");
    test_file("a/sign", "");
    EXPECT_TEXT(folder_above("a/b/c", "sign"), path_real("a"));
    EXPECT_TEXT(folder_above(".", "sign"), path_real("."));
    EXPECT_TEXT(folder_above("a/b/c", "no such sign"), NULL);
    EXPECT_TEXT(folder_above("absent", "sign"), NULL);
}

TEST(a_replaced_file_keeps_its_permissions_whatever_the_umask) {
    struct stat status;
    mode_t mask = umask(022);
    for (const mode_t *mode = (const mode_t[]){0600, 0664, 0700, 0}; *mode; mode++) {
        EXPECT(chmod(test_file("mine", "old"), *mode) == 0);
        EXPECT_FINE(file_save("mine", "new"));
        EXPECT(stat("mine", &status) == 0 && (status.st_mode & ACCESSPERMS) == *mode);
    }
    umask(mask);
}

TEST(a_kept_copy_is_as_private_as_its_original) {
    const char *kept;
    struct stat status;
    EXPECT(chmod(test_file("mine", "secret"), 0600) == 0);
    EXPECT_FINE(file_keep("mine", &kept));
    EXPECT(stat(kept, &status) == 0 && (status.st_mode & ACCESSPERMS) == 0600);
}
