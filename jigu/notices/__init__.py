"""What Jigu says on its own: reminders, briefs and notices. No model is on the way."""
