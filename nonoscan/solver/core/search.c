#include "search.h"

#include "belief.h"

enum { NO_DEAD_END = BY_GUESS };

/* In dead ends. */
enum { RESTART_UNIT = 50, FIRST_HALVING = 2000, HALVING_GROWTH = 300 };

/* Beliefs find solutions and don't help to prove that there is none, so they get a third. */
static const double SEARCH_PER_BELIEF = 2;

static bool start(Search *search, Board *board) {
    if (board->refuted || !board_start_trail(board))
        return false;
    if (search->board)
        return true;
    search->board = board;
    search->next_restart = RESTART_UNIT;
    search->next_halving = FIRST_HALVING;
    search->favourite = board_allocate(board, board->cell_count, sizeof(Options));
    if (!nogoods_init(&search->nogoods, board) || !order_init(&search->order, board) ||
        !lesson_init(&search->lesson, board, &search->nogoods, &search->order))
        return false;
    for (int cell = 0; cell < board->cell_count; cell++)
        search->favourite[cell] = option_of(0);
    order_rebuild(&search->order, board);
    return true;
}

void search_free(Search *search) {
    if (!search->board)
        return;
    nogoods_free(&search->nogoods, search->board);
    order_free(&search->order);
    lesson_free(&search->lesson);
    free(search->favourite);
}

/* Draw every conclusion. Returns the cause of a dead end, or NO_DEAD_END. */
static int deduce(Search *search) {
    Board *board = search->board;
    for (;;) {
        int broken = nogoods_check(&search->nogoods, board);
        if (broken != NO_NOGOOD)
            return as_cause(broken);
        if (!board_has_waiting_line(board) || board->stopped)
            return NO_DEAD_END;
        int line = board_solve_next(board);
        if (line != NO_LINE)
            return line;
    }
}

static void go_back(Search *search, int level) {
    Board *board = search->board;
    if (board->level <= level)
        return;
    for (int at = board->level_starts[level]; at < board->trail_size; at++) {
        int cell = cell_of(board, board->trail[at]);
        search->favourite[cell] = board->cells[cell];
        order_insert(&search->order, cell);
    }
    board_take_back(board, level);
    search->nogoods.checked = board->trail_size;
}

static void learn(Search *search, int dead_end) {
    Board *board = search->board;
    Lesson *lesson = &search->lesson;
    if (!lesson_learn(lesson, dead_end))
        return;
    go_back(search, lesson->level);
    int cause = BY_GUESS;
    if (lesson->size > 1)
        cause = as_cause(nogoods_add(&search->nogoods, board, lesson->facts, lesson->size,
                                     lesson->glue, lesson->dead_ends));
    Fact wrong = lesson->facts[0];
    board_keep(board, cell_of(board, wrong), option_denied(board, wrong), cause);
}

/* 1, 1, 2, 1, 1, 2, 4, ...: Luby's sequence, which suits a search of unknown length. */
static int luby(int term) {
    int half = 1;
    while (2 * half - 1 < term)
        half *= 2;
    return term == 2 * half - 1 ? half : luby(term - half + 1);
}

/* Guess the likeliest picture next, its surest cells first. */
static void follow_beliefs(Search *search) {
    Board *board = search->board;
    double before = board->steps;
    believe(board, search->beliefs++, search->favourite, search->order.activity);
    order_rebuild(&search->order, board);
    search->next_belief = board->steps + SEARCH_PER_BELIEF * (board->steps - before);
}

static void restart(Search *search) {
    int now = search->lesson.dead_ends;
    go_back(search, 0);
    search->next_restart = now + RESTART_UNIT * luby(++search->restarts);
    if (search->board->steps >= search->next_belief)
        follow_beliefs(search);
    if (now >= search->next_halving) {
        nogoods_halve(&search->nogoods, search->board, now);
        search->next_halving = now + FIRST_HALVING + HALVING_GROWTH * ++search->halvings;
    }
}

/* A guess is one fact, so that tracing can end at it. A coloured cell may take several. */
static void guess(Search *search, int cell) {
    Options options = search->board->cells[cell];
    Options unwanted = options & ~search->favourite[cell];
    board_guess(search->board, cell, ~option_of(lowest_value(unwanted ? unwanted : options)));
    board_spend(search->board, 1);
}

/* True with every cell settled. It ends only where all is deduced, so that it can go on later. */
static bool run(Search *search, double limit) {
    Board *board = search->board;
    for (;;) {
        int dead_end = deduce(search), cell;
        board->refuted = dead_end != NO_DEAD_END && board->level == 0 && !board->stopped;
        if (board->refuted || board->stopped)
            return false;
        if (dead_end != NO_DEAD_END)
            learn(search, dead_end);
        else if ((cell = order_best(&search->order, board)) == NO_CELL)
            return true;
        else if (board->steps > limit)
            return false;
        else if (search->lesson.dead_ends >= search->next_restart)
            restart(search);
        else
            guess(search, cell);
    }
}

bool search_next(Search *search, Board *board, double steps, Options *grid) {
    if (!board_propagate(board) || !start(search, board))
        return false;
    bool found = run(search, board->steps + steps);
    if (found)
        memcpy(grid, board->cells, board->cell_count * sizeof(Options));
    go_back(search, 0);
    return found;
}

void search_exclude(Search *search, Board *board, const Options *grid) {
    if (!start(search, board))
        return;
    Fact *facts = search->lesson.facts;
    int size = 0;
    for (int cell = 0; cell < board->cell_count; cell++) {
        if (!(board->cells[cell] & grid[cell]))
            return;
        for (Options other = board->cells[cell] & ~grid[cell]; other; other &= other - 1)
            facts[size++] = fact_of(board, cell, lowest_value(other));
    }
    /* Other solutions tend to lie close by, also when this one came from elsewhere. */
    memcpy(search->favourite, grid, board->cell_count * sizeof(Options));
    search->next_restart = search->lesson.dead_ends + RESTART_UNIT;
    if (size == 0)
        board->refuted = true;
    else if (size == 1)
        board_keep(board, cell_of(board, facts[0]), option_denied(board, facts[0]), BY_GUESS);
    else
        nogoods_add(&search->nogoods, board, facts, size, PERMANENT, 0);
}
