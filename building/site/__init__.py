"""Build the page as static files, with the engine in WebAssembly: python -m building.site"""
