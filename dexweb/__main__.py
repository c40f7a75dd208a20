from dexweb.cli import main

main(prog_name="dex")
