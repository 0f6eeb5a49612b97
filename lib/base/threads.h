/* Loops that run on several cores, and give the same bits on any number of them. */
#ifndef THUD_BASE_THREADS_H
#define THUD_BASE_THREADS_H

typedef void thud_task(void *context, int index);

/* Calls task(context, index) once for each index from 0 to count - 1, and returns when all are
   done. Tasks may run at once or one after another, so none may wait for another or write what
   another uses. A call from within a task runs on that task's thread.

   The bits do not depend on the number of threads if the caller cuts its work into chunks that do
   not depend on it, and adds their partial sums in the order of the indices. */
void thud_parallel_for(int count, thud_task *task, void *context);

#endif
