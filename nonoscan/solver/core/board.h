/* The cells' options, the queue of lines to solve again, and the trail that takes guesses back. */
#ifndef NONOSCAN_BOARD_H
#define NONOSCAN_BOARD_H

#include "chain.h"

/* A fact says that one cell does not have one value. */
typedef int32_t Fact;

/* Why a fact holds: the number of a line, or one of these. */
enum { BY_GUESS = -1, BY_FIRST_NOGOOD = -2 /* and downwards */ };

enum { NO_LINE = -1 };

typedef struct {
    int level;    /* how many guesses stood; 0 for what holds without any */
    int position; /* on the trail */
    int cause;
    int horizon; /* the cause used only facts before this position */
} Origin;

typedef struct {
    Chain chain;
    int first, stride;  /* where its cells are */
    int first_crossing; /* the line that crosses its first cell */
    bool waiting;       /* in the queue; a free line always seems to be, so it is never solved */
} Line;

/* Called every few milliseconds of work. It returns false to stop the work. */
typedef bool (*Tick)(void *context);

typedef struct {
    int width, height, cell_count, line_count; /* rows come before columns */
    int values, value_bits;
    Options *cells;
    Line *lines;
    int queue[2 * MAX_LENGTH + 2];
    unsigned queue_head, queue_tail;
    bool refuted;       /* no solution is left */
    bool stopped;       /* by the tick, or for lack of memory; only the cells may still be read */
    bool out_of_memory;
    double steps, next_tick; /* a step is one cell of one line looked at */
    Tick tick;
    void *tick_context;

    /* Line logic alone takes nothing back, so these exist only after board_start_trail. */
    Fact *trail;
    int trail_size;
    Origin *origins; /* for each fact */
    int *level_starts;
    int level;
} Board;

ALWAYS_INLINE Fact fact_of(const Board *board, int cell, int value) {
    return cell << board->value_bits | value;
}
ALWAYS_INLINE int cell_of(const Board *board, Fact fact) { return fact >> board->value_bits; }
ALWAYS_INLINE Options option_denied(const Board *board, Fact fact) {
    return option_of(fact & ((1 << board->value_bits) - 1));
}
ALWAYS_INLINE int fact_count(const Board *board) { return fact_of(board, board->cell_count, 0); }
ALWAYS_INLINE Options every_option(const Board *board) { return option_of(board->values) - 1; }

/* The board must start zeroed, and be freed either way. Lines are free until they get a clue. */
bool board_init(Board *board, int width, int height, int values);
bool board_set_clue(Board *board, int line, const Run *runs, int run_count);
void board_free(Board *board);

/* Zeroed memory, or NULL after stopping the board. */
void *board_allocate(Board *board, size_t count, size_t size);
void board_run_out_of_memory(Board *board);

/* Count work, and tick when it is due. */
void board_spend(Board *board, int steps);

/* Take from a cell all but these options. At least one of its options must stay. */
void board_keep(Board *board, int cell, Options options, int cause);

ALWAYS_INLINE bool board_has_waiting_line(const Board *board) {
    return board->queue_head != board->queue_tail;
}

/* Solve the line that has waited longest. Returns it if it has no placement, else NO_LINE. */
int board_solve_next(Board *board);

/* Solve lines until none waits or the board is stopped. False on a contradiction. */
bool board_settle(Board *board);

/* Settle without a guess, so that a contradiction refutes the board. True if work can go on. */
bool board_propagate(Board *board);

bool board_start_trail(Board *board);
void board_guess(Board *board, int cell, Options options);
void board_take_back(Board *board, int level);

/* Each cell's options before any guess. */
void board_copy_proven(const Board *board, Options *cells);

bool board_matches(const Board *board, const Options *grid);

#endif
