//===- Keywords.cpp - Calls with keywords ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// TVM-FFI's functions take no keywords, and a `__call__` in Python would double
// the time of every launch. This subclass leaves C only for a call that has
// any.
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"

using namespace tirx::python;

static ternaryfunc callPositionally;

static PyObject *call(PyObject *self, PyObject *arguments, PyObject *keywords) {
  if (!keywords || PyDict_Size(keywords) == 0)
    return callPositionally(self, arguments, nullptr);
  nb::object method = nb::steal(PyObject_GetAttrString(self, "_call_by_name"));
  return method ? PyObject_Call(method.ptr(), arguments, keywords) : nullptr;
}

void tirx::python::bindKeywords(nb::module_ &module) {
  module.def("subclass_with_keywords", [](const nb::type_object &base) {
    callPositionally = reinterpret_cast<ternaryfunc>(PyType_GetSlot(
        reinterpret_cast<PyTypeObject *>(base.ptr()), Py_tp_call));
    PyType_Slot slots[] = {{Py_tp_call, reinterpret_cast<void *>(call)}, {}};
    PyType_Spec spec{"tirx_mlir._core.WithKeywords", 0, 0,
                     Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
    PyObject *type = PyType_FromSpecWithBases(&spec, base.ptr());
    if (!type)
      throw nb::python_error();
    return nb::steal(type);
  });
}
