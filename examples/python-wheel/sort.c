/* A Python extension that uses Trivet. setup.py puts both in one wheel. */
#define Py_LIMITED_API 0x030b0000
#include <Python.h>

#include <string.h>
#include <trivet.h>

/* Opened on first use, so that an import costs nothing. Python's lock guards it. */
static trivet_context *ctx;

/* Asking for the name of a device that has not been needed would start it. */
static const char *place_of_work(void)
{
    return trivet_context_counters(ctx)->device_calls ? trivet_backend_name(ctx) : "cpu";
}

static PyObject *sort(PyObject *module, PyObject *values)
{
    (void)module;
    Py_buffer view;
    if (PyObject_GetBuffer(values, &view, PyBUF_WRITABLE | PyBUF_FORMAT | PyBUF_C_CONTIGUOUS) != 0)
        return NULL;
    PyObject *result = NULL;
    float *keys = view.buf;
    if (strcmp(view.format, "f") != 0)
        PyErr_SetString(PyExc_TypeError, "sort takes an array of 32-bit floats");
    else if ((!ctx && trivet_open(&ctx, NULL) != TRIVET_OK) ||
             trivet_sort(ctx, trivet_host(keys, (size_t)view.len / sizeof *keys), 0) != TRIVET_OK)
        PyErr_SetString(PyExc_RuntimeError, trivet_error());
    else
        result = PyUnicode_FromString(place_of_work());
    PyBuffer_Release(&view);
    return result;
}

static PyMethodDef methods[] = {
    {"sort", sort, METH_O, "Sorts an array of floats in place, and returns the back end's name."},
    {NULL, NULL, 0, NULL}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "fastsort._sort", .m_size = -1,
                                 .m_methods = methods};

PyMODINIT_FUNC PyInit__sort(void)
{
    return PyModule_Create(&definition);
}
