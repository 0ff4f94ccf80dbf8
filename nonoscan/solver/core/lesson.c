#include "lesson.h"

enum { NO_FACT = -1, STEPS_PER_CELL = 2 };

typedef struct {
    const Fact *facts;
    int count;
} Causes;

bool lesson_init(Lesson *lesson, Board *board, Nogoods *nogoods, Order *order) {
    *lesson = (Lesson){.board = board, .nogoods = nogoods, .order = order};
    lesson->facts = board_allocate(board, fact_count(board), sizeof(Fact));
    lesson->taken_at = board_allocate(board, fact_count(board), sizeof(int));
    lesson->level_seen_at = board_allocate(board, fact_count(board), sizeof(int));
    lesson->causes = board_allocate(board, (size_t)MAX_LENGTH * board->values, sizeof(Fact));
    return !board->stopped;
}

void lesson_free(Lesson *lesson) {
    free(lesson->facts);
    free(lesson->taken_at);
    free(lesson->level_seen_at);
    free(lesson->causes);
}

/* Whether the lesson can rely on the fact at no cost: it needs no guess, or is in there already. */
ALWAYS_INLINE bool is_granted(const Lesson *lesson, Fact fact) {
    return lesson->board->origins[fact].level == 0 || lesson->taken_at[fact] == lesson->dead_ends;
}

/* The few facts, besides the granted ones, from which a line deduced `effect`, or that leave it no
 * placement. They are found only now, since most deductions never take part in a dead end. */
static Causes explain_line(const Lesson *lesson, const Line *line, Fact effect) {
    Board *board = lesson->board;
    Options cells[MAX_LENGTH], spare[MAX_LENGTH];
    int horizon = effect == NO_FACT ? board->trail_size : board->origins[effect].horizon;
    int length = line->chain.length, count = 0;
    for (int at = 0, cell = line->first; at < length; at++, cell += line->stride) {
        cells[at] = board->cells[cell];
        spare[at] = 0;
        if (effect != NO_FACT && cell == cell_of(board, effect)) {
            cells[at] = option_denied(board, effect);
            continue;
        }
        for (Options lost = line->chain.present & ~cells[at]; lost; lost &= lost - 1) {
            Fact fact = fact_of(board, cell, lowest_value(lost));
            if (board->origins[fact].level > 0 && board->origins[fact].position >= horizon)
                cells[at] |= option_denied(board, fact);
            else if (!is_granted(lesson, fact))
                spare[at] |= option_denied(board, fact);
        }
    }
    chain_relax(&line->chain, cells, spare);
    for (int at = 0, cell = line->first; at < length; at++, cell += line->stride)
        for (Options needed = spare[at]; needed; needed &= needed - 1)
            lesson->causes[count++] = fact_of(board, cell, lowest_value(needed));
    board_spend(board, STEPS_PER_CELL * length);
    return (Causes){lesson->causes, count};
}

static Causes causes_of(const Lesson *lesson, int cause, Fact effect) {
    if (cause >= 0)
        return explain_line(lesson, &lesson->board->lines[cause], effect);
    /* A nogood that acted has the fact that it ruled out in front. */
    const Nogood *nogood = nogood_at(lesson->nogoods, as_cause(cause));
    int skipped = effect != NO_FACT;
    return (Causes){nogood->facts + skipped, nogood->size - skipped};
}

/* Take the causes into the lesson. Returns how many of the new ones follow from the last guess. */
static int take_causes(Lesson *lesson, int cause, Fact effect) {
    const Board *board = lesson->board;
    Causes causes = causes_of(lesson, cause, effect);
    int recent = 0;
    if (cause <= BY_FIRST_NOGOOD)
        nogood_at(lesson->nogoods, as_cause(cause))->last_used = lesson->dead_ends;
    for (int at = 0; at < causes.count; at++) {
        Fact fact = causes.facts[at];
        if (is_granted(lesson, fact))
            continue;
        lesson->taken_at[fact] = lesson->dead_ends;
        order_reward(lesson->order, cell_of(board, fact));
        if (board->origins[fact].level == board->level)
            recent++;
        else
            lesson->facts[lesson->size++] = fact;
    }
    return recent;
}

/* Replace the last guess's facts by their causes, latest first, until just one is left. */
static void trace(Lesson *lesson, int cause) {
    const Board *board = lesson->board;
    int position = board->trail_size;
    lesson->size = 1;
    for (int recent = take_causes(lesson, cause, NO_FACT); !board->stopped;) {
        Fact fact = board->trail[--position];
        if (lesson->taken_at[fact] != lesson->dead_ends)
            continue;
        lesson->facts[0] = fact;
        if (--recent == 0)
            return;
        recent += take_causes(lesson, board->origins[fact].cause, fact);
    }
}

/* It looks one step back only. Going further costs more than the shorter nogoods save. */
static bool follows_from_the_rest(const Lesson *lesson, Fact fact) {
    int cause = lesson->board->origins[fact].cause;
    if (cause == BY_GUESS)
        return false;
    Causes causes = causes_of(lesson, cause, fact);
    for (int at = 0; at < causes.count; at++)
        if (!is_granted(lesson, causes.facts[at]))
            return false;
    return true;
}

static void shorten(Lesson *lesson) {
    int kept = 1;
    for (int at = 1; at < lesson->size && !lesson->board->stopped; at++)
        if (!follows_from_the_rest(lesson, lesson->facts[at]))
            lesson->facts[kept++] = lesson->facts[at];
    lesson->size = kept;
}

/* Count the levels, and move a fact from the highest one to second place. */
static void count_levels(Lesson *lesson) {
    lesson->glue = 1;
    lesson->level = 0;
    for (int at = 1; at < lesson->size; at++) {
        Fact fact = lesson->facts[at];
        int level = lesson->board->origins[fact].level;
        lesson->glue += lesson->level_seen_at[level] != lesson->dead_ends;
        lesson->level_seen_at[level] = lesson->dead_ends;
        if (level > lesson->level) {
            lesson->level = level;
            lesson->facts[at] = lesson->facts[1];
            lesson->facts[1] = fact;
        }
    }
}

bool lesson_learn(Lesson *lesson, int cause) {
    lesson->dead_ends++;
    trace(lesson, cause);
    shorten(lesson);
    count_levels(lesson);
    order_fade(lesson->order, lesson->board);
    return !lesson->board->stopped;
}
