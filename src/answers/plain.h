/* An answer without what only its typing added. */
#pragma once

/* In lower case with plain signs and single spaces, without a comment, quotes or a full stop. */
const char *answer_plain(const char *typed);
