/* thud keys */
#include "experiments/cli/command.h"

#include <stdio.h>
#include <string.h>

static const char help[] =
    "Usage: thud keys\n"
    "Lists every key of a scene, with its unit, default and range. In a scene file, section.key\n"
    "is a key under [section]; on a command line it is section.key=value.\n";

static void print_default(const thud_scene_key *key) {
  if (key->fallback)
    printf("default %s", key->fallback);
  else if (key->type == THUD_VALUE_EVENT)
    printf("optional, and may repeat");
  else if (!key->required)
    printf("optional");
  else if (key->instead)
    printf("required, or else %s", key->instead);
  else
    printf("required");
}

static void print_key(const thud_scene_key *key) {
  printf("%-18s %s\n%-18s ", key->name, key->help, "");
  if (*key->unit)
    printf("[%s] ", key->unit);
  printf("%s; ", key->range);
  print_default(key);
  if (strcmp(key->scope, "any scene") != 0)
    printf("; for %s", key->scope);
  if (key->named)
    printf("; its section may be [%.*s.NAME]", (int)strcspn(key->name, "."), key->name);
  putchar('\n');
}

int command_keys(int argc, char **argv) {
  parse_arguments(argc, argv, &(command_syntax){.help = help});
  for (int i = 0; thud_scene_key_at(i); i++)
    print_key(thud_scene_key_at(i));
  return EXIT_OK;
}
