#include "commands/groups.h"

extern const struct command bisect_command;
extern const struct command check_command;
extern const struct command completion_command;
extern const struct command convert_command;
extern const struct command diff_command;
extern const struct command edit_command;
extern const struct command expect_command;
extern const struct command explain_command;
extern const struct command explore_command;
extern const struct command heat_command;
extern const struct command query_command;
extern const struct command rebase_command;
extern const struct command record_command;
extern const struct command replay_command;
extern const struct command show_command;
extern const struct command snapshot_command;
extern const struct command stats_command;
extern const struct command try_command;
extern const struct command tune_command;
extern const struct command why_command;

const struct command_group command_groups[] = {
    {"Record and replay", {&record_command, &replay_command, &snapshot_command}},
    {"See where the time goes, what was inlined, and why",
     {&heat_command, &why_command, &explore_command, &explain_command, &show_command, &stats_command,
      &diff_command}},
    {"Experiment and test", {&try_command, &tune_command, &bisect_command, &expect_command}},
    {"Work with scripts", {&check_command, &edit_command, &rebase_command, &convert_command, &query_command}},
    {"Set up a shell", {&completion_command}},
    {0},
};
