#include "verbs/tools.h"

int main(int argc, char **argv)
{
    return cli_run(&render_tool, argc, argv);
}
