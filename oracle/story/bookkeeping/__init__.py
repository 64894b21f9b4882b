"""Commands that keep the campaign in order: notes, free rolls, sheets, style and house rules."""
