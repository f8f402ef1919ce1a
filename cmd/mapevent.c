#include "verbs/tools.h"

int main(int argc, char **argv)
{
    return cli_run(&event_tool, argc, argv);
}
