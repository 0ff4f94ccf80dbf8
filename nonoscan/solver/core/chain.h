/* Exact logic for one line. ../chain.py describes the method: a clue is a chain of states, and a
 * set of states is a row of bits that one shift moves along. */
#ifndef NONOSCAN_CHAIN_H
#define NONOSCAN_CHAIN_H

#include "bits.h"

typedef struct {
    int length, value;
    bool stretches; /* its length is unknown: 1 or more */
} Run;

typedef struct {
    int length;      /* cells in the line */
    int values;      /* 2 for black and white */
    int run_count;
    Run *runs;
    bool fits;       /* if not, the fields below are unset */
    int words;       /* in one set of states */
    int last_gap;    /* the final state */
    Options present; /* the values that some state has */
    Word *states;    /* a set for each value, then the two below */
} Chain;

/* The states that may jump over a gap, and those that may last for several cells. */
enum { JUMPS, STAYS, MOVE_SETS };

typedef struct {
    int offset;
    Options left;
} Change;

enum { CONTRADICTION = -1 };

/* False if memory runs out. A chain must start zeroed, and be freed either way. */
bool chain_init(Chain *chain, const Run *runs, int run_count, int length, int values);
void chain_free(Chain *chain);

/* List the cells, `stride` apart, that lose options. Returns how many, or CONTRADICTION.
 * `changes` needs room for the whole line. */
int chain_narrow(const Chain *chain, const Options *cells, int stride, Change *changes);

/* The cells contradict the clue. Give them back as many `spare` options as leave it so, and take
 * those out of `spare`: what stays there is a cause of the contradiction. */
void chain_relax(const Chain *chain, Options *cells, Options *spare);

/* Whether a finished line has the clue. It counts runs, and shares nothing with the logic above. */
bool chain_matches(const Chain *chain, const Options *cells, int stride);

#endif
