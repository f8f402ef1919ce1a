#include "verbs/tools.h"

int main(int argc, char **argv)
{
    return cli_run(&paint_tool, argc, argv);
}
