#include "order.h"

static const double FADE = 0.95; /* what is left of an activity after one more dead end */
static const double RESCALE_ABOVE = 1e100;

static void put(Order *order, int cell, int place) {
    order->heap[place] = cell;
    order->place[cell] = place;
}

static void rise(Order *order, int cell, int place) {
    for (; place > 1 && order->activity[order->heap[place / 2]] < order->activity[cell]; place /= 2)
        put(order, order->heap[place / 2], place);
    put(order, cell, place);
}

static void remove_top(Order *order) {
    const double *activity = order->activity;
    int *heap = order->heap, top = heap[1], last = heap[order->size--], place = 1;
    for (int child = 2; child <= order->size; child = 2 * place) {
        child += child < order->size && activity[heap[child + 1]] > activity[heap[child]];
        if (activity[heap[child]] <= activity[last])
            break;
        put(order, heap[child], place);
        place = child;
    }
    put(order, last, place);
    order->place[top] = 0;
}

bool order_init(Order *order, Board *board) {
    order->activity = board_allocate(board, board->cell_count, sizeof(double));
    order->heap = board_allocate(board, board->cell_count + 1, sizeof(int));
    order->place = board_allocate(board, board->cell_count, sizeof(int));
    return !board->stopped;
}

void order_free(Order *order) {
    free(order->activity);
    free(order->heap);
    free(order->place);
}

void order_insert(Order *order, int cell) {
    if (!order->place[cell])
        rise(order, cell, ++order->size);
}

void order_rebuild(Order *order, const Board *board) {
    memset(order->place, 0, board->cell_count * sizeof(int));
    order->size = 0;
    order->reward = 1;
    for (int cell = 0; cell < board->cell_count; cell++)
        if (is_open(board->cells[cell]))
            order_insert(order, cell);
}

void order_reward(Order *order, int cell) {
    order->activity[cell] += order->reward;
    if (order->place[cell])
        rise(order, cell, order->place[cell]);
}

void order_fade(Order *order, const Board *board) {
    order->reward /= FADE;
    if (order->reward < RESCALE_ABOVE)
        return;
    for (int cell = 0; cell < board->cell_count; cell++)
        order->activity[cell] /= RESCALE_ABOVE;
    order->reward /= RESCALE_ABOVE;
}

int order_best(Order *order, const Board *board) {
    while (order->size > 0 && !is_open(board->cells[order->heap[1]]))
        remove_top(order);
    return order->size > 0 ? order->heap[1] : NO_CELL;
}
