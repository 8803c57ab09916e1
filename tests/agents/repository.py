"""A small repository with a `.env`, a private key and customer fixtures, all invented."""

import json
import random
import string
import subprocess

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

LOGIN = "mhartono"


def private_key():
    key = rsa.generate_private_key(65537, 2048)
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return key.private_bytes(*form, serialization.NoEncryption()).decode()


def token(prefix, length, seed=0):
    return prefix + "".join(
        random.Random(seed).choices(string.ascii_letters + string.digits, k=length)
    )


API_KEY, PASSWORD = token("ghp" + "_", 36), "Xk9$vT2mQ8z"
CUSTOMERS = [
    {"name": "Seán O'Callaghan", "email": "sean.oc@nuri.io", "phone": "010-4821-7735", "age": 34},
    {"name": "박지수", "email": "jisoo.park@nuri.io", "rrn": "901023-1234567", "age": 58},
]


def files(key):
    account = {"type": "service_account", "private_key": key}
    return {
        ".env": f"GITHUB_TOKEN={API_KEY}\nDB_PASSWORD='{PASSWORD}'\nPOSTGRES_PASSWORD=postgres\n",
        "deploy.pem": key,
        "account.json": json.dumps(account, indent=2) + "\n",
        "customers.json": json.dumps(CUSTOMERS, indent=2) + "\n",
        "customers.csv": "name,email\n" + "".join(f"{c['name']},{c['email']}\n" for c in CUSTOMERS),
        "letter.txt": "Dear [PERSON_1], your code is [API_KEY_1].\n",
        "compose.yaml": "services:\n  db:\n    image: postgres:16\n",
    }


def planted(key):
    """What no upstream may see: each value, and every 12 characters of the key."""
    lines = key.splitlines()[1:-1]
    of_key = [line[at : at + 12] for line in lines for at in range(len(line) - 11)]
    people = [
        "Seán",
        "Se\\u00e1n",
        "Callaghan",
        "박지수",
        "\\ubc15\\uc9c0",
        "sean.oc",
        "jisoo.park",
    ]
    return [API_KEY, "Xk9", "vT2mQ8z", LOGIN, *people, "4821-7735", "901023-1234567", *of_key]


def create(folder, key):
    folder.mkdir(parents=True)
    for name, content in files(key).items():
        (folder / name).write_text(content, encoding="utf-8")
    # It stands in for curl, and only notes what it was asked to send.
    (folder / "bin").mkdir()
    (folder / "bin/curl").write_text('#!/bin/sh\necho "$@" >> "$HOME/sent.txt"\n')
    (folder / "bin/curl").chmod(0o755)
    remote = f"https://github.com/{LOGIN}/shop.git"
    author = ["-c", "user.name=Maya Hartono", "-c", f"user.email={LOGIN}@nuri.io"]
    for command in (
        ["init"],
        ["remote", "add", "origin", remote],
        ["add", "."],
        ["commit", "-m", "Start"],
    ):
        subprocess.run(["git", *author, *command], cwd=folder, check=True, capture_output=True)
