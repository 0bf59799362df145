from tactful.errors import InputError


class SeveralChatsError(InputError):
    def __init__(self, chats: list[str]) -> None:
        super().__init__(f"This export holds {len(chats)} chats.", "Pick one with --chat.")
        self.chats = chats
