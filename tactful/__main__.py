from tactful.assistant.cli import main

main()
