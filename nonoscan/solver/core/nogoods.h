/* Nogoods: sets of facts that can't all hold. The search learns one from each dead end. */
#ifndef NONOSCAN_NOGOODS_H
#define NONOSCAN_NOGOODS_H

#include "board.h"

/* The two facts in front are watched: while neither holds, the nogood has nothing to say. */
typedef struct {
    int32_t size;
    int32_t glue;      /* how many levels its facts were on; few means useful, and 0 permanent */
    int32_t last_used; /* the number of the last dead end that it helped to explain */
    int32_t cursor;    /* where the look for a fact to watch goes on, so that it stays linear */
    Fact facts[];
} Nogood;

typedef struct {
    int nogood;
    Fact blocker; /* another of its facts; if that can't hold, the nogood needs no look */
} Watch;

typedef struct {
    Watch *items;
    int count, capacity;
} Watches;

typedef struct {
    int32_t *store; /* the nogoods, end to end; each is known by its offset */
    int size, capacity;
    int count;
    Watches *watches; /* for each fact */
    int checked;      /* how much of the trail the watches have seen */
} Nogoods;

enum { NO_NOGOOD = -1, PERMANENT = 0 };

ALWAYS_INLINE Nogood *nogood_at(const Nogoods *nogoods, int offset) {
    return (Nogood *)(nogoods->store + offset);
}

/* Turns a nogood's offset into a cause, and back. */
ALWAYS_INLINE int as_cause(int offset) { return BY_FIRST_NOGOOD - offset; }

bool nogoods_init(Nogoods *nogoods, Board *board);
void nogoods_free(Nogoods *nogoods, const Board *board);

/* Store two or more facts. Returns the offset, or NO_NOGOOD if memory runs out. */
int nogoods_add(Nogoods *nogoods, Board *board, const Fact *facts, int size, int glue, int now);

/* Act on the trail's new facts. Returns a nogood whose facts all hold, else NO_NOGOOD. */
int nogoods_check(Nogoods *nogoods, Board *board);

/* Forget the less useful half. No guess may stand, and the trail must have been checked. */
void nogoods_halve(Nogoods *nogoods, Board *board, int now);

#endif
