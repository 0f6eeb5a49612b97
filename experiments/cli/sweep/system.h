/* What a sweep asks of the operating system: memory, files, child processes and signals. */
#ifndef THUD_CLI_SWEEP_SYSTEM_H
#define THUD_CLI_SWEEP_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>
#include <thud/base.h>

/* These end the program when memory runs out; the cases' files lose nothing by that. */
__attribute__((returns_nonnull)) void *sweep_allocate(size_t count, size_t size);
__attribute__((returns_nonnull, format(printf, 1, 2))) char *sweep_text(const char *format, ...);
__attribute__((format(printf, 2, 3))) void sweep_append(char **text, const char *format, ...);

/* Writes a file whole or not at all. */
thud_status sweep_save(const char *path, const char *text, thud_error *error);

/* The path of this program, which the caller frees. */
char *sweep_own_path(void);

/* Starts a program with no shell, on one thread that may use any of the user's cores. It does not
   see the variables whose NAME=VALUE starts with one of `hidden`, which is NULL or ends with NULL.
   `output` and `messages` are descriptors. The child is in a process group of its own, so it hears
   of Ctrl-C once, from us; it also stops if we die. */
pid_t sweep_spawn(const char *const *arguments, const char *const *hidden, int output,
                  int messages);

/* Runs a program to its end. Returns what it printed, or NULL when it failed. */
char *sweep_capture(const char *const *arguments, const char *const *hidden);

/* While signals are caught, Ctrl-C only sets a flag. */
void sweep_catch_signals(void);
void sweep_release_signals(void);
bool sweep_interrupted(void);

/* Returns early on Ctrl-C, or when a child ends. */
void sweep_pause(long milliseconds);

#endif
