/* Reading a path of calls, such as "06000001:0 06000003:0@24", and asking the engine about it. */
#ifndef INLAY_CLI_QUERY_PATH_H
#define INLAY_CLI_QUERY_PATH_H

#include "cli/query_pool.h"

/* A line_answerer, whose `user` is the engine. */
const char *query_answer_path(void *engine, struct line *line);

#endif
