"""Times our cubins against those of TVM and NVRTC, at the shapes that the library benchmarks.

This runs in the bundle, so it imports neither TVM nor the library, nor even our own package.
"""
