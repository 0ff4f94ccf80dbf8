#include "board.h"

enum { STEPS_PER_TICK = 1 << 20, QUEUE_MASK = 2 * MAX_LENGTH + 1 };

void board_run_out_of_memory(Board *board) { board->stopped = board->out_of_memory = true; }

void *board_allocate(Board *board, size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory)
        board_run_out_of_memory(board);
    return memory;
}

bool board_init(Board *board, int width, int height, int values) {
    board->width = width;
    board->height = height;
    board->cell_count = width * height;
    board->line_count = width + height;
    board->values = values;
    for (board->value_bits = 1; 1 << board->value_bits < values;)
        board->value_bits++;
    board->next_tick = STEPS_PER_TICK;
    board->cells = board_allocate(board, board->cell_count, sizeof(Options));
    board->lines = board_allocate(board, board->line_count, sizeof(Line));
    if (board->stopped)
        return false;
    for (int cell = 0; cell < board->cell_count; cell++)
        board->cells[cell] = every_option(board);
    for (int row = 0; row < height; row++)
        board->lines[row] =
            (Line){.first = row * width, .stride = 1, .first_crossing = height, .waiting = true};
    for (int column = 0; column < width; column++)
        board->lines[height + column] = (Line){.first = column, .stride = width, .waiting = true};
    return true;
}

ALWAYS_INLINE void enqueue(Board *board, int line) {
    board->queue[board->queue_tail & QUEUE_MASK] = line;
    board->queue_tail += !board->lines[line].waiting;
    board->lines[line].waiting = true;
}

ALWAYS_INLINE int dequeue(Board *board) {
    int line = board->queue[board->queue_head++ & QUEUE_MASK];
    board->lines[line].waiting = false;
    return line;
}

bool board_set_clue(Board *board, int line, const Run *runs, int run_count) {
    int length = line < board->height ? board->width : board->height;
    board->lines[line].waiting = false;
    enqueue(board, line);
    return chain_init(&board->lines[line].chain, runs, run_count, length, board->values);
}

void board_free(Board *board) {
    for (int line = 0; board->lines && line < board->line_count; line++)
        chain_free(&board->lines[line].chain);
    free(board->lines);
    free(board->cells);
    free(board->trail);
    free(board->origins);
    free(board->level_starts);
}

void board_spend(Board *board, int steps) {
    board->steps += steps;
    if (board->steps < board->next_tick || board->stopped)
        return;
    board->next_tick = board->steps + STEPS_PER_TICK;
    if (board->tick && !board->tick(board->tick_context))
        board->stopped = true;
}

ALWAYS_INLINE void record(Board *board, int cell, Options left, int cause, int horizon) {
    Options lost = board->cells[cell] & ~left;
    board->cells[cell] ^= lost;
    for (; lost && board->trail; lost &= lost - 1) {
        Fact fact = fact_of(board, cell, lowest_value(lost));
        board->origins[fact] = (Origin){board->level, board->trail_size, cause, horizon};
        board->trail[board->trail_size++] = fact;
    }
}

void board_keep(Board *board, int cell, Options options, int cause) {
    if (!(board->cells[cell] & ~options))
        return;
    record(board, cell, options, cause, board->trail_size);
    enqueue(board, cell / board->width);
    enqueue(board, board->height + cell % board->width);
}

int board_solve_next(Board *board) {
    Change changes[MAX_LENGTH];
    int number = dequeue(board), horizon = board->trail_size;
    const Line *line = &board->lines[number];
    board_spend(board, line->chain.length);
    int count = chain_narrow(&line->chain, board->cells + line->first, line->stride, changes);
    for (int at = 0; at < count; at++) {
        Change change = changes[at];
        record(board, line->first + change.offset * line->stride, change.left, number, horizon);
        enqueue(board, line->first_crossing + change.offset);
    }
    return count == CONTRADICTION ? number : NO_LINE;
}

bool board_settle(Board *board) {
    while (board_has_waiting_line(board) && !board->stopped)
        if (board_solve_next(board) != NO_LINE)
            return false;
    return true;
}

bool board_propagate(Board *board) {
    board->refuted = board->refuted || !board_settle(board);
    return !board->refuted && !board->stopped;
}

bool board_start_trail(Board *board) {
    if (!board->trail && !board->stopped) {
        board->origins = board_allocate(board, fact_count(board), sizeof(Origin));
        board->level_starts = board_allocate(board, fact_count(board), sizeof(int));
        if (!board->stopped)
            board->trail = board_allocate(board, fact_count(board), sizeof(Fact));
    }
    return !board->stopped;
}

void board_guess(Board *board, int cell, Options options) {
    board->level_starts[board->level++] = board->trail_size;
    board_keep(board, cell, options, BY_GUESS);
}

static void restore(const Board *board, int level, Options *cells) {
    for (int at = board->level_starts[level]; at < board->trail_size; at++)
        cells[cell_of(board, board->trail[at])] |= option_denied(board, board->trail[at]);
}

void board_take_back(Board *board, int level) {
    if (board->level <= level)
        return;
    restore(board, level, board->cells);
    board->trail_size = board->level_starts[level];
    board->level = level;
    while (board_has_waiting_line(board))
        dequeue(board);
}

void board_copy_proven(const Board *board, Options *cells) {
    memcpy(cells, board->cells, board->cell_count * sizeof(Options));
    if (board->level > 0)
        restore(board, 0, cells);
}

bool board_matches(const Board *board, const Options *grid) {
    for (const Line *line = board->lines; line < board->lines + board->line_count; line++) {
        bool is_free = line->chain.length == 0;
        if (!is_free && !chain_matches(&line->chain, grid + line->first, line->stride))
            return false;
    }
    return true;
}
