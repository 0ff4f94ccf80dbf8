/* What a dead end teaches: it is traced back to a nogood with one fact from the last guess. */
#ifndef NONOSCAN_LESSON_H
#define NONOSCAN_LESSON_H

#include "nogoods.h"
#include "order.h"

typedef struct {
    Fact *facts; /* the first is from the last guess, the second from the highest other level */
    int size;
    int glue;
    int level; /* the search goes back to here */

    Board *board;
    Nogoods *nogoods;
    Order *order;
    int dead_ends;
    int *taken_at;      /* for each fact, the last dead end that it took part in */
    int *level_seen_at; /* for each level, the last dead end that had a fact on it */
    Fact *causes;       /* room for one line's */
} Lesson;

bool lesson_init(Lesson *lesson, Board *board, Nogoods *nogoods, Order *order);
void lesson_free(Lesson *lesson);

/* `cause` is the line or nogood that can't be met. A guess must stand. False if stopped. */
bool lesson_learn(Lesson *lesson, int cause);

#endif
