/* The quick part of `warpshop course check`, on the kit's own course. tests/kernels and tests/jobs
 * run its code. */
#include "../lib/test.h"
#include "author/proof.h"
#include "base/files.h"

TEST(the_course_lists_every_exercise_in_the_kit) {
    Course course;
    EXPECT_FINE(course_read(kit_root(), &course));
    EXPECT(folder_glob(kit_root(), "exercises/[0-9]*").count == course.exercises.count);
    EXPECT(folder_glob(kit_root(), "solutions/[0-9]*").count == course.exercises.count);
}

TEST(keys_pages_sheets_and_scripts_agree_and_each_run_has_a_recording_from_a_gpu) {
    Course course;
    EXPECT_FINE(course_read(kit_root(), &course));
    Strings faults = {0};
    LIST_EACH (name, course.exercises) {
        Proof proof;
        if (proof_begin(&course, *name, &proof))
            prove_texts(&proof);
        LIST_EACH (fault, proof.faults)
            LIST_ADD(&faults, text_format("%s:%ld: %s", fault->file, fault->line, fault->message));
        LIST_EACH (unproved, proof.unproved)
            if (text_equal(unproved->id, "no-recording"))
                LIST_ADD(&faults, text_format("%s: %s", *name, unproved->message));
    }
    if (faults.count)
        FAIL("\n    %s", text_join(faults, "\n    "));
}
