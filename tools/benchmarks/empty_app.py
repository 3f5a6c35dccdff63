"""The yardstick for a move: FastAPI with one empty route."""

from fastapi import FastAPI, Response

app = FastAPI()


@app.get("/healthz")
async def nothing():
    return Response()
