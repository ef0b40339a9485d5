/* SPIN's verifier, reporting on standard output while it searches. It only watches: the search is pan's.
 *
 *   found N            the program printed N for the first time
 *   found N: 3 0 7     the same, with the steps that lead there, by their places in the program
 *   cycle 3 0 | 7 2    an acceptance cycle: the steps before it, and those in it
 *
 * Compile with -DPRINTF and -DPROV='"driver.c"', which makes pan include this file again as it starts.
 *   STEPS      how many options are steps
 *   GROUPS     how many groups they are in, if the program takes turns
 *   REPORTS    how many numbers the program can print; the first TRACED need their steps
 *   MEGABYTES  the memory limit
 *   EDGES      see edges.c
 */
#ifdef DRIVER
start();
#else
#define DRIVER

#include <stdarg.h>
#include <stdio.h>

static void start(void), report(int number);
#undef vprintf
#define vprintf(format, arguments) report(va_arg(arguments, int))
#include "pan.c"

static void fatal(const char *message)
{
    printf("pan: error: %s\n", message);
    exit(1);
}

static int places[sizeof t_id_lkup / sizeof *t_id_lkup];

static int numbered;

static void number_options(Trans *option)
{
    for (; option && numbered < STEPS; option = option->nxt) places[option->t_id] = ++numbered;
}

static void number_steps(void)
{
#ifdef GROUPS /* The loop at `end` has an option for each group, which leads to the group's steps. */
    int loop = 0, count;
    Trans *group;
    while (!stopstate[0][loop]) loop++;
    for (group = trans[0][loop], count = 0; count < GROUPS; group = group->nxt, count++)
        number_options(trans[0][group->st]);
#else /* The steps are the first options of the processes. */
    int process;
    for (process = BASE; process < now._nr_pr; process++)
        number_options(trans[((P0 *)pptr(process))->_t][((P0 *)pptr(process))->_p]);
#endif
    if (numbered < STEPS) fatal("the program has fewer options than steps");
}

/* The place of a transition among the steps, or -1. */
static int step_of(Trans *transition)
{
    return transition ? places[transition->t_id] - 1 : -1;
}

static void print_step(Trail *frame)
{
    if (step_of(frame->o_t) >= 0) printf(" %d", step_of(frame->o_t));
}

#ifdef BFS
static void print_path(Trail *frame)
{
    if (frame->ostate && (Trail *)frame->ostate != frame) print_path((Trail *)frame->ostate);
    print_step(frame);
}

static void print_run(void)
{
    print_path(trpt);
    print_step(ntrpt);
}
#else
static void print_frames(long first, long last)
{
    while (first <= last) print_step(&trail[first++]);
}

static void print_run(void)
{
    print_frames(1, depth + 1); /* the last is the transition under way */
}
#endif

static void report(int number)
{
    static char seen[REPORTS + 1];
    if (seen[number]) return;
    seen[number] = 1;
    printf("found %d", number);
    if (number < TRACED) {
        printf(":");
        print_run();
    }
    printf("\n");
}

/* Assertions are switched off, so any error but a cycle is a fault of the search and not of the design. */
static void on_error(char *message)
{
#ifdef VERI
    if (!strcmp(message, "acceptance cycle")) {
        printf("cycle");
        print_frames(1, depthfound);
        printf(" |");
        print_frames(depthfound + 1, depth);
        printf("\n");
        exit(0);
    }
#endif
    fatal(message);
}

/* pan calls `hasher` with each state that it reaches, just before it looks the state up and stores it. */
static void (*pans_hasher)(uchar *, int);

#ifdef EDGES
#include "edges.c"
#endif

static void on_first_state(uchar *state, int size)
{
    number_steps();
    hasher = pans_hasher;
    hasher(state, size);
#ifdef EDGES
    start_edges();
#endif
}

static void start(void)
{
    setvbuf(stdout, NULL, _IOLBF, 1 << 16);
    uerror = Uerror = on_error;
    pans_hasher = hasher;
    hasher = on_first_state;
#ifdef BFS
    maxdepth = 10000; /* print_path recurses this deep */
#else
    /* A stack as large as the memory limit. Unlike pan's own it is not cleared, so only its used part costs. */
    maxdepth = (long)MEGABYTES * 1048576 / sizeof(Trail);
    while (!(trail = calloc(maxdepth + 3, sizeof(Trail))))
        if (!(maxdepth /= 2)) fatal("out of memory");
    trpt = ++trail;
#endif
}
#endif
