"""Health and psyche: wounds, shocks, first aid and rest."""
