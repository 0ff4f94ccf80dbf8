/* The core as the Python module nonoscan.solver._core. twin/board.py documents its methods. */
#include "convert.h"
#include "probe.h"
#include "search.h"

static const long STEPS_PER_SECOND = 150000000;

typedef struct {
    PyObject_HEAD
    Board board;
    Search search;
    Alphabet alphabet;
    Options *grid; /* room for one set of cells on their way in or out */
    PyObject *tick;
    PyThreadState *thread; /* set while the GIL is released */
} BoardObject;

static bool call_tick(void *context) {
    BoardObject *self = context;
    PyEval_RestoreThread(self->thread);
    bool go_on = PyErr_CheckSignals() == 0;
    if (go_on && self->tick && self->tick != Py_None) {
        PyObject *result = PyObject_CallNoArgs(self->tick);
        go_on = result != NULL;
        Py_XDECREF(result);
    }
    self->thread = PyEval_SaveThread();
    return go_on;
}

/* Release the GIL. One board serves one caller at a time, and is spent once it was stopped. */
static bool begin_work(BoardObject *self) {
    if (self->thread || self->board.stopped) {
        PyErr_SetString(PyExc_RuntimeError, "the board is in use, or was stopped");
        return false;
    }
    self->thread = PyEval_SaveThread();
    return true;
}

static bool end_work(BoardObject *self) {
    PyEval_RestoreThread(self->thread);
    self->thread = NULL;
    if (self->board.out_of_memory)
        PyErr_NoMemory();
    return !self->board.stopped;
}

static bool read_clues(BoardObject *self, PyObject *clues, int first_line, int count) {
    for (int at = 0; at < count; at++) {
        Run runs[MAX_RUNS];
        PyObject *clue = PySequence_GetItem(clues, at);
        if (!clue)
            return false;
        bool is_free = clue == Py_None;
        int run_count = is_free ? 0 : read_clue(clue, &self->alphabet, runs);
        Py_DECREF(clue);
        if (run_count < 0)
            return false;
        if (!is_free && !board_set_clue(&self->board, first_line + at, runs, run_count))
            return PyErr_NoMemory() != NULL;
    }
    return true;
}

static bool check_length(Py_ssize_t length) {
    if (length > 0 && length <= MAX_LENGTH)
        return true;
    if (!PyErr_Occurred())
        PyErr_SetString(PyExc_ValueError, "a line must have 1 to 255 cells");
    return false;
}

static bool set_up(BoardObject *self, PyObject *args) {
    PyObject *rows, *columns, *marks, *tick;
    const char *inks;
    Py_ssize_t width, height;
    if (!PyArg_ParseTuple(args, "OOsOO", &rows, &columns, &inks, &marks, &tick) ||
        !read_alphabet(inks, &self->alphabet) || !check_length(height = PySequence_Size(rows)) ||
        !check_length(width = PySequence_Size(columns)))
        return false;
    Board *board = &self->board;
    if (!board_init(board, (int)width, (int)height, self->alphabet.values) ||
        !(self->grid = board_allocate(board, board->cell_count, sizeof(Options))))
        return PyErr_NoMemory() != NULL;
    self->tick = Py_NewRef(tick);
    board->tick = call_tick;
    board->tick_context = self;
    return read_clues(self, rows, 0, board->height) &&
           read_clues(self, columns, board->height, board->width) &&
           (marks == Py_None ||
            read_cells(marks, &self->alphabet, AS_MARKS, board->cells, board->cell_count));
}

static PyObject *Board_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    PyObject *self = PyType_GenericAlloc(type, 0);
    if (self && !set_up((BoardObject *)self, args))
        Py_CLEAR(self);
    return self;
}

static int Board_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(((BoardObject *)self)->tick);
    return 0;
}

static int Board_clear(PyObject *self) {
    Py_CLEAR(((BoardObject *)self)->tick);
    return 0;
}

static void Board_dealloc(PyObject *object) {
    BoardObject *self = (BoardObject *)object;
    PyObject *type = (PyObject *)Py_TYPE(object);
    PyObject_GC_UnTrack(object);
    Board_clear(object);
    search_free(&self->search);
    board_free(&self->board);
    free(self->grid);
    PyObject_GC_Del(object);
    Py_DECREF(type);
}

static bool read_grid(BoardObject *self, PyObject *grid) {
    return read_cells(grid, &self->alphabet, AS_GRID, self->grid, self->board.cell_count);
}

static PyObject *Board_marks(PyObject *object, PyObject *Py_UNUSED(none)) {
    BoardObject *self = (BoardObject *)object;
    board_copy_proven(&self->board, self->grid);
    return write_cells(self->grid, self->board.cell_count, &self->alphabet, AS_MARKS);
}

static PyObject *Board_options(PyObject *object, PyObject *Py_UNUSED(none)) {
    BoardObject *self = (BoardObject *)object;
    board_copy_proven(&self->board, self->grid);
    return write_options(self->grid, self->board.cell_count);
}

static PyObject *Board_fits(PyObject *object, PyObject *grid) {
    BoardObject *self = (BoardObject *)object;
    return read_grid(self, grid) ? PyBool_FromLong(board_matches(&self->board, self->grid)) : NULL;
}

static PyObject *Board_exclude(PyObject *object, PyObject *grid) {
    BoardObject *self = (BoardObject *)object;
    if (!read_grid(self, grid) || !begin_work(self))
        return NULL;
    search_exclude(&self->search, &self->board, self->grid);
    return end_work(self) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *Board_propagate(PyObject *object, PyObject *Py_UNUSED(none)) {
    BoardObject *self = (BoardObject *)object;
    if (!begin_work(self))
        return NULL;
    board_propagate(&self->board);
    return end_work(self) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *Board_probe(PyObject *object, PyObject *args) {
    BoardObject *self = (BoardObject *)object;
    double steps;
    if (!PyArg_ParseTuple(args, "d", &steps) || !begin_work(self))
        return NULL;
    probe(&self->board, steps);
    return end_work(self) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *Board_search(PyObject *object, PyObject *args) {
    BoardObject *self = (BoardObject *)object;
    double steps;
    if (!PyArg_ParseTuple(args, "d", &steps) || !begin_work(self))
        return NULL;
    bool found = search_next(&self->search, &self->board, steps, self->grid);
    if (!end_work(self))
        return NULL;
    return found ? write_cells(self->grid, self->board.cell_count, &self->alphabet, AS_GRID)
                 : Py_NewRef(Py_None);
}

static PyObject *Board_refuted(PyObject *self, void *Py_UNUSED(closure)) {
    return PyBool_FromLong(((BoardObject *)self)->board.refuted);
}

static PyObject *solve_line(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *clue, *marks;
    const char *inks;
    Alphabet alphabet;
    Run runs[MAX_RUNS];
    Options cells[MAX_LENGTH];
    Change changes[MAX_LENGTH];
    Chain chain = {0};
    if (!PyArg_ParseTuple(args, "OsU", &clue, &inks, &marks) || !read_alphabet(inks, &alphabet) ||
        !check_length(PyUnicode_GetLength(marks)))
        return NULL;
    int length = (int)PyUnicode_GetLength(marks), run_count = read_clue(clue, &alphabet, runs);
    if (run_count < 0 || !read_cells(marks, &alphabet, AS_MARKS, cells, length))
        return NULL;
    if (!chain_init(&chain, runs, run_count, length, alphabet.values))
        return PyErr_NoMemory();
    int count = chain_narrow(&chain, cells, 1, changes);
    chain_free(&chain);
    for (int at = 0; at < count; at++)
        cells[changes[at].offset] = changes[at].left;
    return count == CONTRADICTION ? Py_NewRef(Py_None)
                                  : write_cells(cells, length, &alphabet, AS_MARKS);
}

static PyMethodDef board_methods[] = {
    {"marks", Board_marks, METH_NOARGS, NULL},
    {"options", Board_options, METH_NOARGS, NULL},
    {"fits", Board_fits, METH_O, NULL},
    {"exclude", Board_exclude, METH_O, NULL},
    {"propagate", Board_propagate, METH_NOARGS, NULL},
    {"probe", Board_probe, METH_VARARGS, NULL},
    {"search", Board_search, METH_VARARGS, NULL},
    {0},
};

static PyGetSetDef board_properties[] = {{"refuted", Board_refuted, NULL, NULL, NULL}, {0}};

static PyType_Slot board_slots[] = {
    {Py_tp_new, Board_new},
    {Py_tp_dealloc, Board_dealloc},
    {Py_tp_traverse, Board_traverse},
    {Py_tp_clear, Board_clear},
    {Py_tp_methods, board_methods},
    {Py_tp_getset, board_properties},
    {0},
};

static PyType_Spec board_spec = {
    .name = "nonoscan.solver._core.Board",
    .basicsize = sizeof(BoardObject),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC,
    .slots = board_slots,
};

static PyMethodDef functions[] = {{"solve_line", solve_line, METH_VARARGS, NULL}, {0}};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "nonoscan.solver._core",
    .m_size = -1,
    .m_methods = functions,
};

PyMODINIT_FUNC PyInit__core(void) {
    PyObject *module = PyModule_Create(&definition);
    PyObject *type = module ? PyType_FromSpec(&board_spec) : NULL;
    if (!type || PyModule_AddObjectRef(module, "Board", type) < 0 ||
        PyModule_AddIntConstant(module, "STEPS_PER_SECOND", STEPS_PER_SECOND) < 0)
        Py_CLEAR(module);
    Py_XDECREF(type);
    return module;
}
