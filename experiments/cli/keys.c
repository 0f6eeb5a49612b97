/* thud keys */
#include "scene/keys.h"
#include "experiments/cli/command.h"

static const char help[] =
    "Usage: thud keys\n"
    "Lists every key of a scene, with its unit, default and range. In a scene file, section.key\n"
    "is a key under [section]; on a command line it is section.key=value.\n";

static void print_default(const thud_key *key) {
  if (key->fallback)
    printf("default %s", key->fallback);
  else if (key->type == THUD_KEY_EVENT)
    printf("optional, and may repeat");
  else if (key->instead)
    printf("required, or else %s", key->instead);
  else
    printf("required");
}

static void print_key(const thud_key *key) {
  const bool pair = key->type == THUD_KEY_VECTOR || key->type == THUD_KEY_GRID;
  printf("%-18s %s\n%-18s ", key->name, key->help, "");
  if (*key->unit)
    printf("[%s] ", key->unit);
  printf("%s%s; ", pair ? "two numbers, each " : "", thud_key_describe_range(key).text);
  print_default(key);
  if (key->scope != THUD_FOR_ALL)
    printf("; for %s", thud_key_scope_name(key->scope));
  putchar('\n');
}

int command_keys(int argc, char **argv) {
  parse_arguments(argc, argv, &(command_syntax){.help = help});
  for (const thud_key *key = thud_keys; key < thud_keys + THUD_KEY_ROWS; key++)
    print_key(key);
  return EXIT_OK;
}
