/* Tables whose columns have only spaces between them, as numpy and printf write them. */
#pragma once

/* The text with tabs between the cells of such rows and of their headers. Lines keep their numbers,
 * and prose stays as it is. */
const char *columns_tabbed(const char *text);
