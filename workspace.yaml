load_from:
  - python_module:
      module_name: pfetl_assets.definitions
      location_name: pfetl
