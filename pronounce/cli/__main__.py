from pronounce.cli import main

main()
