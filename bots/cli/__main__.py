from bots.cli import start

start()
