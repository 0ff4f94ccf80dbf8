#include "weights.h"

/* Every sum starts from this, so that none is 0 and its inverse can't overflow a product. */
static const double TINY = 1e-100;

enum { STEPS_PER_CELL = 4 /* besides one for each state */ };

void normalize(double *weights, int count) {
    double sum = TINY;
    for (int at = 0; at < count; at++)
        sum += weights[at];
    double scale = 1 / sum;
    for (int at = 0; at < count; at++)
        weights[at] *= scale;
}

/* Also finds the first cell that can be in each state. Returns how far the runs can slide. */
static int list_states(Scales *scales, const Chain *chain, int *earliest) {
    int state = MARGIN, cells = 0;
    scales->state_count = chain->last_gap + 1 + 2 * MARGIN;
    memset(scales->value, 0, scales->state_count * sizeof(int));
    memset(scales->stays, 0, scales->state_count * sizeof(double));
    memset(scales->jumps, 0, scales->state_count * sizeof(double));
    scales->stays[state] = 1;
    earliest[state] = -1;
    for (int at = 0; at < chain->run_count; at++) {
        Run run = chain->runs[at];
        bool has_next = at + 1 < chain->run_count;
        bool needs_gap = has_next && chain->runs[at + 1].value == run.value;
        for (int cell = 0; cell < run.length; cell++) {
            scales->value[++state] = run.value;
            earliest[state] = cells++;
        }
        scales->stays[state] = run.stretches;
        scales->jumps[state] = has_next && !needs_gap;
        scales->stays[++state] = 1;
        earliest[state] = cells;
        cells += needs_gap;
    }
    return chain->length - cells;
}

/* Only a band of states can be reached at each cell. Returns the band's area. */
static int find_band(Scales *scales, const Chain *chain) {
    int earliest[MAX_STATES], first = MARGIN, last = MARGIN, area = 0;
    int slack = list_states(scales, chain, earliest);
    for (int at = 0; at < chain->length; at++) {
        while (last < MARGIN + chain->last_gap && earliest[last + 1] <= at)
            last++;
        while (earliest[first] + slack < at)
            first++;
        scales->first[at] = first;
        scales->last[at] = last;
        area += last - first;
    }
    return area;
}

/* Each cell's weights are scaled by the last cell's sum, or a long line would underflow. */
static void weigh_forward(Scales *scales, int length) {
    double reach[MAX_STATES] = {[MARGIN] = 1}, scale = 1;
    for (int at = 0; at < length; at++) {
        double *before = scales->from_start + at * scales->state_count, sum = TINY;
        for (int state = scales->last[at]; state >= scales->first[at]; state--) {
            before[state] = scale * (reach[state] * scales->stays[state] + reach[state - 1] +
                                     reach[state - 2] * scales->jumps[state - 2]);
            reach[state] = before[state] * scales->prior[at][scales->value[state]];
            sum += reach[state];
        }
        reach[scales->first[at] - 1] = reach[scales->first[at] - 2] = 0;
        scale = 1 / sum;
    }
}

static void weigh_back(Scales *scales, const Chain *chain) {
    double reach[MAX_STATES] = {0}, scale = 1;
    reach[MARGIN + chain->last_gap] = 1;
    for (int at = chain->length - 1; at >= 0; at--) {
        const double *before = scales->from_start + at * scales->state_count;
        double *likelihood = memset(scales->likelihood[at], 0, chain->values * sizeof(double));
        double sum = TINY;
        for (int state = scales->first[at]; state <= scales->last[at]; state++) {
            double after = scale * (reach[state] * scales->stays[state] + reach[state + 1] +
                                    reach[state + 2] * scales->jumps[state]);
            likelihood[scales->value[state]] += before[state] * after;
            reach[state] = after * scales->prior[at][scales->value[state]];
            sum += reach[state];
        }
        reach[scales->last[at] + 1] = reach[scales->last[at] + 2] = 0;
        scale = 1 / sum;
        normalize(likelihood, chain->values);
    }
}

int weigh_line(Scales *scales, const Chain *chain) {
    int area = find_band(scales, chain);
    weigh_forward(scales, chain->length);
    weigh_back(scales, chain);
    return area + STEPS_PER_CELL * chain->length;
}
