/* Native code that a sampler in its process would disturb. Each function returns 0 if it noticed nothing. */
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>
#include <ucontext.h>

enum { PAGE = 4096, SMALL_STACK = 2048, TURNS = 30000000 };

__attribute__((visibility("default"))) int run_guest(int has_small_stack, int has_own_thread);

static void spin(void)
{
    for (volatile long i = 0; i < TURNS; i++)
        ;
}

static void *spin_on_small_stack(void *result)
{
    char *guard = mmap(NULL, PAGE + SMALL_STACK, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(guard, PAGE, PROT_NONE);
    ucontext_t back, fibre;
    getcontext(&fibre);
    fibre.uc_stack = (stack_t){.ss_sp = guard + PAGE, .ss_size = SMALL_STACK};
    fibre.uc_link = &back;
    makecontext(&fibre, spin, 0);
    *(int *)result = swapcontext(&back, &fibre);
    return NULL;
}

static void *look_for_signals(void *result)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    spin();
    int signal = sigtimedwait(&all, NULL, &(struct timespec){0});
    *(int *)result = signal > 0 ? signal : 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return NULL;
}

int run_guest(int has_small_stack, int has_own_thread)
{
    void *(*work)(void *) = has_small_stack ? spin_on_small_stack : look_for_signals;
    int result = -1;
    pthread_t thread;
    if (!has_own_thread)
        work(&result);
    else if (pthread_create(&thread, NULL, work, &result) == 0)
        pthread_join(thread, NULL);
    return result;
}
