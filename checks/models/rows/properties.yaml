# The intrinsics of headers/properties.h.

- {names: object.identity, does: identity-at, traits: [no-status]}
- {names: object.argument_number, does: argument-number, traits: [no-status]}
- {names: object.property, does: property, traits: [no-status]}
- {names: object.property_or, does: property-or, traits: [no-status]}
- {names: object.set_property, does: set-property, traits: [no-status]}
- {names: object.library_state, does: library-state, traits: [no-status]}
