/* A solution's worked page, which only names its questions. Their wording is in answers.txt. */
#pragma once

/* The page, with each question of the sheet and its choices quoted before the paragraph that
 * answers it. A question that the page does not name is left out. The page has LF line ends. */
const char *worked_page_with_questions(const char *page, const char *sheet);
