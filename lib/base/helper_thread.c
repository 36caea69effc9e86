#include "base/helper_thread.h"

#include <sched.h>
#include <signal.h>

/* With less than LEAST_SHARE bytes to read, a thread costs more time than it saves. */
enum { LEAST_SHARE = 4 << 20, HELPER_STACK = 256 << 10 };

static size_t usable_processors(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    return 1;
}

size_t inl_useful_threads(size_t file_size, const inlay_options *options)
{
    size_t shares = file_size / LEAST_SHARE;
    if (shares < 2 || (options->flags & INLAY_ONE_THREAD))
        return 1;
    size_t processors = usable_processors();
    return shares < processors ? shares : processors;
}

/* The helper blocks every signal, so that the host's signals are still delivered to the host's threads. */
bool inl_helper_start(pthread_t *thread, void *(*work)(void *state), void *state)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, HELPER_STACK);
    sigset_t all, callers;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    bool started = pthread_create(thread, &attributes, work, state) == 0;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}
